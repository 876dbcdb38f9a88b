local T = require "datatype"
local part = require "network.part"

local max, min, most_flow = math.max, math.min, part.most_flow

local PORT_PSI_PER_GPM = 1

---Stores fluid against a gas, which follows Boyle's law.
---@class hydraulic.accumulator: Serviceable
---@field to? string What it feeds, unless that names this part as its `from`
---@field capacity_gal_us number Its volume, gas and fluid together
---@field precharge_psi? number The gas's pressure without fluid; below `max_psi` (default 1000)
---@field max_psi? number The pressure at which it takes no more (default 3000)
---@field fluid_gal_us? number|Property State: the fluid in it (default 0)
---@field pressure_psi? Wire Output: the pressure at its outlet

return part.define {
  name = "hydraulic.accumulator",
  shape = "source",
  params = {
    capacity_gal_us = { T.Q, above = 0 },
    precharge_psi = { T.Q, default = 1000, above = 0 },
    max_psi = { T.Q, default = 3000, above = 0 },
  },
  outputs = { pressure_psi = T.Q },
  state = { fluid_gal_us = T.Q },
  start = function(self)
    local params = self.params
    self:insist(params.precharge_psi < params.max_psi, "precharge_psi must be below max_psi")
    self.most_fluid = params.capacity_gal_us * (1 - params.precharge_psi / params.max_psi)
    self:show_potential("pressure_psi", self.to)
  end,
  before = function(self, dt)
    local params, minutes = self.params, dt / 60
    local fluid = max(0, min(self.most_fluid, self:get("fluid_gal_us")))
    local gas = params.capacity_gal_us - fluid
    local psi = params.precharge_psi * params.capacity_gal_us / gas
    self.fluid = fluid
    -- The gas's stiffness over the tick acts as a resistance, which keeps a long tick stable.
    self:law(1 / (PORT_PSI_PER_GPM + psi / gas * minutes), psi,
      -most_flow(self.most_fluid - fluid, minutes), most_flow(fluid, minutes))
  end,
  after = function(self, dt) self:put("fluid_gal_us", max(0, self.fluid - self:flow() * dt / 60)) end,
}
