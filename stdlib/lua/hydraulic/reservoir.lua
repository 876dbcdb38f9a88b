local T = require "datatype"
local part = require "network.part"

local max, min, most_flow = math.max, math.min, part.most_flow

local HEAD_PSI, PORT_GPM_PER_PSI = 0.01, 100

---Pumps draw from the reservoir and consumers return to it, so only leaks and accumulators change its level.
---@class hydraulic.reservoir: Serviceable
---@field capacity_gal_us number What it holds; more goes overboard
---@field level_gal_us? number|Property State: the fluid in it (default full)

return part.define {
  name = "hydraulic.reservoir",
  shape = "store",
  params = { capacity_gal_us = { T.Q, above = 0 } },
  state = { level_gal_us = { T.Q, default = function(params) return params.capacity_gal_us end } },
  before = function(self, dt)
    self.level = max(0, self:get("level_gal_us"))
    self:law(PORT_GPM_PER_PSI, HEAD_PSI, -math.huge, most_flow(self.level, dt / 60))
  end,
  after = function(self, dt)
    -- What does not fit goes overboard.
    self:put("level_gal_us", max(0, min(self.params.capacity_gal_us, self.level - self:flow() * dt / 60)))
  end,
}
