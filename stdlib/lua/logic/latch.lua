local T = require "datatype"
local component = require "component"

---Stays true from set until reset. If both are true, reset wins unless told otherwise.
---@class logic.latch: Component
---@field new fun(root: Property, params?: logic.latch.params): logic.latch Makes an instance
---@field wire fun(self: Component, ports: logic.latch.ports): logic.latch Connects ports by name

---What `new` takes.
---@class logic.latch.params: Options
---@field set_wins? boolean Set wins when both are true (default false)

---What `wire` takes.
---@class logic.latch.ports: Options
---@field set? Wire Input: turns it on (default false)
---@field reset? Wire Input: turns it off (default false)
---@field output? Wire State: whether it is on (default false)

return component.define({
  name = "logic.latch",
  params = { set_wins = { T.BOOLEAN, default = false } },
  inputs = { set = T.BOOLEAN, reset = T.BOOLEAN },
  state = { output = T.BOOLEAN },
  update = function(self)
    local set, reset = self.inputs.set, self.inputs.reset
    if set or reset then self.state.output = set and (not reset or self.params.set_wins) end
  end,
}) --[[@as logic.latch]]
