-- A consumer: a resistance or, if it is regulated, a steady current.
local T = require "datatype"
local part = require "network.part"

local SHORT_OHMS = 0.001

return part.define {
  name = "electrical.load",
  shape = "sink",
  params = {
    rated_amps = { T.Q, min = 0 },
    rated_volts = { T.Q, default = 28, above = 0 },
    min_volts = { T.Q, optional = true, above = 0 }, -- to count as powered; two thirds of the rating by default
    regulated = { T.BOOLEAN, default = false },
  },
  inputs = {
    on = { T.BOOLEAN, default = true },
    active = { T.BOOLEAN, default = true }, -- false: it has its voltage but draws nothing, like a motor at rest
    demand_norm = { T.Q, default = 1 },
    shorted = T.BOOLEAN,
  },
  outputs = { volts = T.Q, amps = T.Q, powered = T.BOOLEAN },
  start = function(self)
    self.min_volts = self.params.min_volts or self.params.rated_volts * 2 / 3
    self.gauges = { self:show_potential("volts", self.from), self:show_potential("powered", self.from, self.min_volts) }
    self:show_flow("amps")
  end,
  respond = function(self)
    local params, on = self.params, self:input("on") and self:input("serviceable")
    local demand = on and self:input("active") and math.max(0, math.min(self:input("demand_norm"), 1e6)) or 0
    local amps = params.rated_amps * demand
    for _, gauge in ipairs(self.gauges) do self.circuit:scale(gauge, on and 1 or 0) end
    if on and self:input("shorted") then
      self:law(1 / SHORT_OHMS, 0, 0, math.huge)
    elseif params.regulated then
      self:law(amps / self.min_volts, 0, 0, amps)
    else
      self:law(amps / params.rated_volts, 0, 0, math.huge)
    end
  end,
}
