-- Timed and stateful logic, as components.
return {
  blinker = require "logic.blinker",
  edge = require "logic.edge",
  hysteresis = require "logic.hysteresis",
  latch = require "logic.latch",
  off_delay = require "logic.off_delay",
  on_delay = require "logic.on_delay",
}
