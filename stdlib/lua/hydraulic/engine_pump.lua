-- A pump whose flow follows the speed of an engine.
local T = require "datatype"
local part = require "network.part"

local plumbing = require "network.plumbing"

return part.define {
  name = "hydraulic.engine_pump",
  shape = "between",
  from = "reservoir",
  params = {
    rated_gpm = { T.Q, above = 0 },
    rated_rpm = { T.Q, above = 0 },
    rated_psi = { T.Q, default = 3000, above = 0 },
  },
  inputs = { rpm = T.Q, enabled = { T.BOOLEAN, default = true } },
  outputs = { flow_gpm = T.Q },
  start = function(self) self:show_flow("flow_gpm") end,
  respond = function(self)
    local params = self.params
    plumbing.drive(self, params.rated_gpm, self:input("enabled") and self:input("rpm") / params.rated_rpm or 0)
  end,
}
