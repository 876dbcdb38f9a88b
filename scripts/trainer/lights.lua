-- The beacon and the strobes flash while they have power. The steady lights are just loads.
local logic = require "logic"

logic.blinker.new("/systems/lights/beacon", { on_sec = 0.2, off_sec = 1 }):wire {
  enabled = "/systems/electrical/beacon/powered",
}
logic.blinker.new("/systems/lights/strobe", { on_sec = 0.1, off_sec = 1.4 }):wire {
  enabled = "/systems/electrical/strobe/powered",
}
