-- A place where hydraulic lines meet.
local plumbing = require "network.plumbing"

return plumbing.line("hydraulic.line", 1500)
