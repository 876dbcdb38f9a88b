local T = require "datatype"
local part = require "network.part"

local max, min = math.max, math.min

---An engine or APU. It gets what it asks for while the pressure holds.
---@class fuel.consumer: Serviceable
---@field from string What feeds it
---@field min_psi? number The least pressure at which it gets all that it asks for (default 0.1)
---@field demand_gph? number|Wire Input: what it asks for (default 0)
---@field used_gal_us? number|Property State: what it has burnt (default 0)
---@field flow_gph? Wire Output: what it gets
---@field fed? Wire Output: whether it has `min_psi`

return part.define {
  name = "fuel.consumer",
  shape = "sink",
  params = { min_psi = { T.Q, default = 0.1, above = 0 } },
  inputs = { demand_gph = T.Q },
  outputs = { flow_gph = T.Q, fed = T.BOOLEAN },
  state = { used_gal_us = T.Q },
  start = function(self)
    self:show_flow("flow_gph")
    self.fed = self:show_potential("fed", self.from, self.params.min_psi)
  end,
  before = function(self)
    local demand, serviceable = max(0, min(self:input("demand_gph"), 1e9)), self:input("serviceable")
    if demand == self.demand and serviceable == self.serviceable then return end
    self.demand, self.serviceable = demand, serviceable
    self.circuit:scale(self.fed, serviceable and 1 or 0)
    self:law(demand / self.params.min_psi, 0, 0, demand)
  end,
  after = function(self, dt)
    local flow = self:flow()
    if flow > 0 then self.nodes.used_gal_us:adjustValue(flow * dt / 3600) end
  end,
}
