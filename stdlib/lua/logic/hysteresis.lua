-- Turns on at or above one level, and off only at or below a lower one.
local T = require "datatype"
local component = require "component"

return component.define {
  name = "logic.hysteresis",
  params = { low = T.Q, high = T.Q },
  inputs = { input = T.Q },
  state = { output = T.BOOLEAN },
  init = function(self)
    if self.params.low >= self.params.high then error("logic.hysteresis.new: low must be below high") end
  end,
  update = function(self)
    local input = self.inputs.input
    if input >= self.params.high or input <= self.params.low then self.state.output = input >= self.params.high end
  end,
}
