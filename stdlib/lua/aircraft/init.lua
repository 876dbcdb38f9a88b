---Nasal's helpers for an aircraft's moving, blinking and remembered parts.
---@class aircraft
---@field door aircraft.door Moves a position at a steady speed
---@field light aircraft.light Flashes a light
---@field lowpass aircraft.lowpass Smooths a value
---@field highpass aircraft.highpass Passes only the changes of a value
---@field angular_lowpass aircraft.angular_lowpass Smooths a direction
---@field timer aircraft.timer Counts running time
---@field data aircraft.data Keeps properties between runs
local aircraft = {
  angular_lowpass = require "aircraft.angular_lowpass",
  data = require "aircraft.data",
  door = require "aircraft.door",
  highpass = require "aircraft.highpass",
  light = require "aircraft.light",
  lowpass = require "aircraft.lowpass",
  timer = require "aircraft.timer",
}

---Gives the node of a path, and makes it if need be.
---@type fun(property: Property): Node
aircraft.makeNode = require("aircraft.arguments").node

return aircraft
