---Timed and stateful logic, as components.
---@class logic
---@field on_delay logic.on_delay Turns on late
---@field off_delay logic.off_delay Turns off late
---@field latch logic.latch Remembers until it is reset
---@field edge logic.edge Tells when a value turns true or false
---@field hysteresis logic.hysteresis Compares with two levels
---@field blinker logic.blinker Flashes
local logic = {
  blinker = require "logic.blinker",
  edge = require "logic.edge",
  hysteresis = require "logic.hysteresis",
  latch = require "logic.latch",
  off_delay = require "logic.off_delay",
  on_delay = require "logic.on_delay",
}

return logic
