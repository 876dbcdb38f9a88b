local plumbing = require "network.plumbing"

---A place where fuel lines meet.
---@class fuel.line: Options
---@field min_psi? number The least pressure that counts as pressurized (default 0.1)
---@field pressure_psi? Wire Output: its pressure
---@field pressurized? Wire Output: whether it has `min_psi`

return plumbing.line("fuel.line", 0.1)
