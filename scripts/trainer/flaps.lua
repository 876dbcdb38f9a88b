-- An electric motor runs the flaps out in nine seconds, and draws current only while it turns.
local actuator = require "actuator"

actuator.new("/systems/flaps", { travel_sec = 9, min_volts = 18 }):wire {
  command_norm = "/controls/flight/flaps",
  volts = "/systems/electrical/outputs/flaps",
  position_norm = "/surface-positions/flap-pos-norm",
  moving = { "/systems/electrical/flaps/active", delay = true },
}
