-- A place where fuel lines meet.
local plumbing = require "network.plumbing"

return plumbing.line("fuel.line", 0.1)
