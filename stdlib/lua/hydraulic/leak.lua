-- A hole that loses fluid for good, in proportion to the pressure.
local T = require "datatype"
local part = require "network.part"

return part.define {
  name = "hydraulic.leak",
  shape = "sink",
  params = { rated_gpm = { T.Q, above = 0 }, rated_psi = { T.Q, default = 3000, above = 0 } },
  inputs = { open = T.BOOLEAN },
  outputs = { flow_gpm = T.Q },
  start = function(self) self:show_flow("flow_gpm") end,
  respond = function(self)
    self:law(self:input("open") and self.params.rated_gpm / self.params.rated_psi or 0, 0, 0, math.huge)
  end,
}
