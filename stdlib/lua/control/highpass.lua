-- A washout: it passes a change of its input, and then forgets it.
local T = require "datatype"
local component = require "component"

return component.define {
  name = "control.highpass",
  params = { time_constant_sec = { T.Q, above = 0 } },
  inputs = { input = T.Q },
  outputs = { output = T.Q },
  update = function(self, dt)
    local input = self.inputs.input
    local excess = (input - (self.settled or input)) * math.exp(-dt / self.params.time_constant_sec)
    self.settled, self.outputs.output = input - excess, excess
  end,
}
