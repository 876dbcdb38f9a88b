local T = require "datatype"
local part = require "network.part"

---A regulated generator or alternator. Current never flows back into it.
---@class electrical.generator: Serviceable
---@field to? string What it feeds, unless that names this part as its `from`
---@field max_amps number The most that it gives
---@field rated_volts? number The regulated voltage (default 28)
---@field min_rpm? number Below this, its voltage and current fall with the speed (default 800)
---@field internal_ohms? number Its own resistance (default 0.005)
---@field rpm? number|Wire Input: its speed (default 0)
---@field enabled? boolean|Wire Input: its switch (default true)
---@field volts? Wire Output: the voltage at its terminal
---@field amps? Wire Output: the current that it gives
---@field online? Wire Output: whether it is enabled, serviceable and at `min_rpm`

return part.define {
  name = "electrical.generator",
  shape = "source",
  params = {
    max_amps = { T.Q, above = 0 },
    rated_volts = { T.Q, default = 28, above = 0 },
    min_rpm = { T.Q, default = 800, above = 0 },
    internal_ohms = { T.Q, default = 0.005, above = 0 },
  },
  inputs = { rpm = T.Q, enabled = { T.BOOLEAN, default = true } },
  outputs = { volts = T.Q, amps = T.Q, online = T.BOOLEAN },
  start = function(self)
    self:show_potential("volts", self.to)
    self:show_flow("amps")
  end,
  respond = function(self)
    local params = self.params
    local speed = self:input("enabled") and math.max(0, math.min(1, self:input("rpm") / params.min_rpm)) or 0
    self:law(1 / params.internal_ohms, params.rated_volts * speed, 0, params.max_amps * speed)
    self:output("online", speed == 1 and self:input("serviceable"))
  end,
}
