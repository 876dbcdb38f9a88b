local T = require "datatype"
local part = require "network.part"

---A thermal breaker: it holds its rating for ever, and trips sooner the more that is exceeded.
---@class electrical.breaker: Serviceable
---@field from string What feeds it
---@field to? string What it feeds, unless that names this part as its `from`
---@field rated_amps number The current that it holds
---@field trip_sec? number How long it holds twice the rating (default 5)
---@field contact_ohms? number Its resistance when closed (default 0.002)
---@field closed? boolean|Property State: false once it has tripped or is pulled (default true)
---@field amps? Wire Output: the current, negative when it flows back

return part.define {
  name = "electrical.breaker",
  shape = "between",
  params = {
    rated_amps = { T.Q, above = 0 },
    trip_sec = { T.Q, default = 5, above = 0 },
    contact_ohms = { T.Q, default = 0.002, above = 0 },
  },
  outputs = { amps = T.Q },
  state = { closed = { T.BOOLEAN, default = true } },
  start = function(self)
    self.heat, self.load = 0, 0
    self:show_flow("amps")
  end,
  respond = function(self)
    self:law(self:get("closed") and 1 / self.params.contact_ohms or 0, 0, -math.huge, math.huge)
  end,
  after = function(self, dt, changed)
    if changed then self.load = self.circuit:flow(self.branch) / self.params.rated_amps end
    -- Heat goes with the square of the current, so at twice the rating the excess is 3.
    local excess = self.load * self.load - 1
    if excess <= 1e-6 then
      if self.heat > 0 then self.heat = math.max(0, self.heat - dt / self.params.trip_sec) end
      return
    end
    self.heat = math.min(1, self.heat + excess / 3 * dt / self.params.trip_sec)
    if self.heat == 1 then self:put("closed", false) end
  end,
}
