-- True once its input has been true for a time without a break.
local T = require "datatype"
local component = require "component"

return component.define {
  name = "logic.on_delay",
  params = { delay_sec = { T.Q, min = 0 } },
  inputs = { input = T.BOOLEAN },
  outputs = { output = T.BOOLEAN },
  update = function(self, dt)
    local on = self.inputs.input
    self.held_sec = on and (self.held_sec or 0) + dt or 0
    self.outputs.output = on and self.held_sec >= self.params.delay_sec - 1e-9
  end,
}
