-- Follows its input no faster than a rate. It starts at its first input.
local T = require "datatype"
local component = require "component"

return component.define {
  name = "control.rate_limiter",
  params = { rise_per_sec = { T.Q, above = 0 }, fall_per_sec = { T.Q, optional = true, above = 0 } },
  inputs = { input = T.Q },
  outputs = { output = T.Q },
  update = function(self, dt)
    local params, input = self.params, self.inputs.input
    local last, fall = self.value or input, params.fall_per_sec or params.rise_per_sec
    self.value = math.max(last - fall * dt, math.min(last + params.rise_per_sec * dt, input))
    self.outputs.output = self.value
  end,
}
