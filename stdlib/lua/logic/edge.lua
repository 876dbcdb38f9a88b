local T = require "datatype"
local component = require "component"

---True for the one tick in which its input rises, or falls. Its first input is no edge.
---@class logic.edge: Component
---@field new fun(root: Property): logic.edge Makes an instance
---@field wire fun(self: Component, ports: logic.edge.ports): logic.edge Connects ports by name

---What `wire` takes.
---@class logic.edge.ports: Options
---@field input? Wire Input: the value to watch (default false)
---@field rising? Wire Output: whether it has just turned true
---@field falling? Wire Output: whether it has just turned false

return component.define({
  name = "logic.edge",
  inputs = { input = T.BOOLEAN },
  outputs = { rising = T.BOOLEAN, falling = T.BOOLEAN },
  update = function(self)
    local input = self.inputs.input
    self.outputs.rising, self.outputs.falling = input and self.last == false, not input and self.last == true
    self.last = input
  end,
}) --[[@as logic.edge]]
