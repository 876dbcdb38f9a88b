local plumbing = require "network.plumbing"

---A place where hydraulic lines meet.
---@class hydraulic.line: Options
---@field min_psi? number The least pressure that counts as pressurized (default 1500)
---@field pressure_psi? Wire Output: its pressure
---@field pressurized? Wire Output: whether it has `min_psi`

return plumbing.line("hydraulic.line", 1500)
