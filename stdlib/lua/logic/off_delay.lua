-- True while its input is, and for a time afterwards.
local T = require "datatype"
local component = require "component"

return component.define {
  name = "logic.off_delay",
  params = { delay_sec = { T.Q, min = 0 } },
  inputs = { input = T.BOOLEAN },
  outputs = { output = T.BOOLEAN },
  update = function(self, dt)
    local on = self.inputs.input
    self.left_sec = on and self.params.delay_sec or math.max(0, (self.left_sec or 0) - dt)
    self.outputs.output = on or self.left_sec > 1e-9
  end,
}
