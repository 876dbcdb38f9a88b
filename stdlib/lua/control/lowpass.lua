-- A first-order lag. It starts at its first input, and is exact for any length of tick.
local T = require "datatype"
local component = require "component"

return component.define {
  name = "control.lowpass",
  params = { time_constant_sec = { T.Q, above = 0 } },
  inputs = { input = T.Q },
  outputs = { output = T.Q },
  update = function(self, dt)
    local input = self.inputs.input
    self.value = input + ((self.value or input) - input) * math.exp(-dt / self.params.time_constant_sec)
    self.outputs.output = self.value
  end,
}
