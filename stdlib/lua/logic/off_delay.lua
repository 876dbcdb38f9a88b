local T = require "datatype"
local component = require "component"

---True while its input is, and for a time afterwards.
---@class logic.off_delay: Component
---@field new fun(root: Property, params: logic.off_delay.params): logic.off_delay Makes an instance
---@field wire fun(self: Component, ports: logic.off_delay.ports): logic.off_delay Connects ports by name

---What `new` takes.
---@class logic.off_delay.params: Options
---@field delay_sec number How long the output outlasts the input

---What `wire` takes.
---@class logic.off_delay.ports: Options
---@field input? Wire Input: the condition (default false)
---@field output? Wire Output: whether it holds, or did so lately

return component.define({
  name = "logic.off_delay",
  params = { delay_sec = { T.Q, min = 0 } },
  inputs = { input = T.BOOLEAN },
  outputs = { output = T.BOOLEAN },
  update = function(self, dt)
    local on = self.inputs.input
    self.left_sec = on and self.params.delay_sec or math.max(0, (self.left_sec or 0) - dt)
    self.outputs.output = on or self.left_sec > 1e-9
  end,
}) --[[@as logic.off_delay]]
