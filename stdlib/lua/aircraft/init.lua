-- Nasal's helpers for an aircraft's moving, blinking and remembered parts.
local aircraft = {
  angular_lowpass = require "aircraft.angular_lowpass",
  data = require "aircraft.data",
  door = require "aircraft.door",
  highpass = require "aircraft.highpass",
  light = require "aircraft.light",
  lowpass = require "aircraft.lowpass",
  timer = require "aircraft.timer",
}

aircraft.makeNode = require("aircraft.arguments").node

return aircraft
