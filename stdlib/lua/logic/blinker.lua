-- Flashes while it is enabled, and starts lit.
local T = require "datatype"
local component = require "component"

return component.define {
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
}
