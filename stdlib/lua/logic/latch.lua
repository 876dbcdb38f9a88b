-- Stays true from set until reset. If both are true, reset wins unless told otherwise.
local T = require "datatype"
local component = require "component"

return component.define {
  name = "logic.latch",
  params = { set_wins = { T.BOOLEAN, default = false } },
  inputs = { set = T.BOOLEAN, reset = T.BOOLEAN },
  state = { output = T.BOOLEAN },
  update = function(self)
    local set, reset = self.inputs.set, self.inputs.reset
    if set or reset then self.state.output = set and (not reset or self.params.set_wins) end
  end,
}
