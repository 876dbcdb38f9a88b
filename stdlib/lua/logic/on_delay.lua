local T = require "datatype"
local component = require "component"

---True once its input has been true for a time without a break.
---@class logic.on_delay: Component
---@field new fun(root: Property, params: logic.on_delay.params): logic.on_delay Makes an instance
---@field wire fun(self: Component, ports: logic.on_delay.ports): logic.on_delay Connects ports by name

---What `new` takes.
---@class logic.on_delay.params: Options
---@field delay_sec number How long the input must be true

---What `wire` takes.
---@class logic.on_delay.ports: Options
---@field input? Wire Input: the condition (default false)
---@field output? Wire Output: whether it has held for that long

return component.define({
  name = "logic.on_delay",
  params = { delay_sec = { T.Q, min = 0 } },
  inputs = { input = T.BOOLEAN },
  outputs = { output = T.BOOLEAN },
  update = function(self, dt)
    local on = self.inputs.input
    self.held_sec = on and (self.held_sec or 0) + dt or 0
    self.outputs.output = on and self.held_sec >= self.params.delay_sec - 1e-9
  end,
}) --[[@as logic.on_delay]]
