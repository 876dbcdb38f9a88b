-- A valve between two sides, shut unless it is told otherwise.
local plumbing = require "network.plumbing"

return plumbing.valve("fuel.crossfeed", "flow_gph", 2000, false)
