local T = require "datatype"
local part = require "network.part"

local max, min, most_flow = math.max, math.min, part.most_flow

local OUTLET_GPH_PER_PSI = 2000

---A tank feeds by gravity until only its unusable fuel is left.
---@class fuel.tank: Serviceable
---@field to? string What it feeds, unless that names this part as its `from`
---@field capacity_gal_us number What it holds when full
---@field unusable_gal_us? number What cannot be drawn (default 0)
---@field density_ppg? number Pounds a US gallon (default 6)
---@field head_psi? number The pressure that gravity gives (default 0.5)
---@field fillable? boolean A pump may transfer fuel into it (default false)
---@field leak_gph? number|Wire Input: what it loses overboard (default 0)
---@field level_gal_us? number|Property State: the fuel in it (default full)
---@field flow_gph? Wire Output: the flow out, negative while it fills
---@field level_lbs? Wire Output: the weight of the fuel
---@field empty? Wire Output: whether its usable fuel is gone

return part.define {
  name = "fuel.tank",
  shape = "source",
  params = {
    capacity_gal_us = { T.Q, above = 0 },
    unusable_gal_us = { T.Q, default = 0, min = 0 },
    density_ppg = { T.Q, default = 6, above = 0 },
    head_psi = { T.Q, default = 0.5, above = 0 },
    fillable = { T.BOOLEAN, default = false },
  },
  inputs = { leak_gph = T.Q },
  outputs = { flow_gph = T.Q, level_lbs = T.Q, empty = T.BOOLEAN },
  state = { level_gal_us = { T.Q, default = function(params) return params.capacity_gal_us end } },
  start = function(self)
    self:insist(self.params.unusable_gal_us < self.params.capacity_gal_us, "none of its capacity is usable")
    self:show_flow("flow_gph")
  end,
  before = function(self, dt)
    local params, hours = self.params, dt / 3600
    local level = min(params.capacity_gal_us, self:get("level_gal_us"))
    self.level = max(0, level - max(0, min(self:input("leak_gph"), 1e12)) * hours)
    local most_in = params.fillable and most_flow(params.capacity_gal_us - self.level, hours) or 0
    self:law(OUTLET_GPH_PER_PSI, params.head_psi, -most_in, most_flow(self.level - params.unusable_gal_us, hours))
  end,
  after = function(self, dt)
    local level = max(0, self.level - self:flow() * dt / 3600)
    self:put("level_gal_us", level)
    if level == self.shown then return end
    self.shown = level
    self:output("level_lbs", level * self.params.density_ppg)
    self:output("empty", level <= self.params.unusable_gal_us + 1e-9)
  end,
}
