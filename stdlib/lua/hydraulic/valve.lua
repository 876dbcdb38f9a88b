-- A shut-off valve or, with one_way, a check valve.
local plumbing = require "network.plumbing"

return plumbing.valve("hydraulic.valve", "flow_gpm", 1, true)
