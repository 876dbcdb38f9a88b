-- A shut-off or selector valve, open unless it is told otherwise.
local plumbing = require "network.plumbing"

return plumbing.valve("fuel.valve", "flow_gph", 2000, true)
