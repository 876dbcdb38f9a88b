-- Actuators, brakes or flight controls, which return what they take.
local T = require "datatype"
local part = require "network.part"

return part.define {
  name = "hydraulic.consumer",
  shape = "between",
  to = "reservoir",
  params = {
    rated_gpm = { T.Q, above = 0 },
    idle_gpm = { T.Q, default = 0, min = 0 }, -- what slips through its seals
    min_psi = { T.Q, default = 1000, above = 0 },
  },
  inputs = { demand_norm = { T.Q, default = 1 }, active = { T.BOOLEAN, default = true } },
  outputs = { flow_gpm = T.Q, pressure_psi = T.Q },
  start = function(self)
    self:show_flow("flow_gpm")
    self.gauge = self:show_potential("pressure_psi", self.from)
  end,
  respond = function(self)
    local params = self.params
    local demand = self:input("active") and math.max(0, math.min(1, self:input("demand_norm"))) or 0
    local gpm = params.idle_gpm + params.rated_gpm * demand
    self.circuit:scale(self.gauge, self:input("serviceable") and 1 or 0)
    self:law(gpm / params.min_psi, 0, 0, gpm)
  end,
}
