local T = require "datatype"
local component = require "component"

---Flashes while it is enabled, and starts lit.
---@class logic.blinker: Component
---@field new fun(root: Property, params: logic.blinker.params): logic.blinker Makes an instance
---@field wire fun(self: Component, ports: logic.blinker.ports): logic.blinker Connects ports by name

---What `new` takes.
---@class logic.blinker.params: Options
---@field on_sec number How long it is lit
---@field off_sec number How long it is dark

---What `wire` takes.
---@class logic.blinker.ports: Options
---@field enabled? Wire Input: whether it flashes (default true)
---@field output? Wire Output: whether it is lit

return component.define({
  name = "logic.blinker",
  params = { on_sec = { T.Q, above = 0 }, off_sec = { T.Q, above = 0 } },
  inputs = { enabled = { T.BOOLEAN, default = true } },
  outputs = { output = T.BOOLEAN },
  update = function(self, dt)
    local params, enabled, phase_sec = self.params, self.inputs.enabled, self.phase_sec or 0
    self.outputs.output = enabled and phase_sec < params.on_sec - 1e-9
    phase_sec = (phase_sec + dt + 1e-9) % (params.on_sec + params.off_sec) - 1e-9
    self.phase_sec = enabled and phase_sec or 0
  end,
}) --[[@as logic.blinker]]
