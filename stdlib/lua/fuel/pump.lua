local T = require "datatype"
local part = require "network.part"

local plumbing = require "network.plumbing"

local BYPASS_GPH_PER_PSI = 2000

---A boost or transfer pump, with a check valve.
---@class fuel.pump: Serviceable
---@field from string What feeds it
---@field to? string What it feeds, unless that names this part as its `from`
---@field rated_psi number The pressure that it adds, a twentieth less at full flow
---@field rated_gph number The most that it delivers
---@field bypass? boolean Fuel can still pass while it stands (default false)
---@field running? boolean|Wire Input: whether it turns (default false)
---@field flow_gph? Wire Output: the flow through it

return part.define {
  name = "fuel.pump",
  shape = "between",
  params = {
    rated_psi = { T.Q, above = 0 },
    rated_gph = { T.Q, above = 0 },
    bypass = { T.BOOLEAN, default = false },
  },
  inputs = { running = T.BOOLEAN },
  outputs = { flow_gph = T.Q },
  start = function(self) self:show_flow("flow_gph") end,
  respond = function(self)
    local running = self:input("running") and self:input("serviceable")
    if running or not self.params.bypass then
      plumbing.drive(self, self.params.rated_gph, running and 1 or 0)
    else
      self.circuit:set(self.branch, BYPASS_GPH_PER_PSI, 0, 0, math.huge)
    end
  end,
}
