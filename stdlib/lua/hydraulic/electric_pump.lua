-- A pump that runs at full speed while it has power.
local T = require "datatype"
local part = require "network.part"

local plumbing = require "network.plumbing"

return part.define {
  name = "hydraulic.electric_pump",
  shape = "between",
  from = "reservoir",
  params = { rated_gpm = { T.Q, above = 0 }, rated_psi = { T.Q, default = 3000, above = 0 } },
  inputs = { powered = T.BOOLEAN },
  outputs = { flow_gpm = T.Q },
  start = function(self) self:show_flow("flow_gpm") end,
  respond = function(self) plumbing.drive(self, self.params.rated_gpm, self:input("powered") and 1 or 0) end,
}
