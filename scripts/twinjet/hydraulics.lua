-- Two independent 3,000 psi systems. Each has a pump on its engine and an electric
-- one as backup. Both drive the flight controls; the left also drives the gear.
local failures = require "failures"
local hydraulic = require "hydraulic"
local sides = require "sides"

for _, side in ipairs(sides) do
  local i = side.index
  local parts = {
    reservoir = hydraulic.reservoir { capacity_gal_us = 3 },
    engine_pump = hydraulic.engine_pump {
      to = "line", rated_gpm = 20, rated_rpm = 9000,
      rpm = "/systems/engine[" .. i .. "]/spool/output",
      enabled = "/controls/hydraulic/system[" .. i .. "]/engine-pump",
    },
    electric_pump = hydraulic.electric_pump {
      to = "line", rated_gpm = 6, rated_psi = 2850,
      powered = "/systems/electrical/" .. side.name .. "-hydraulic-pump/powered",
    },
    line = hydraulic.line { min_psi = 1500 },
    accumulator = hydraulic.accumulator { to = "line", capacity_gal_us = 0.4 },
    flight_controls = hydraulic.consumer { from = "line", rated_gpm = 8, idle_gpm = 0.5, demand_norm = 0 },
    leak = hydraulic.leak { from = "line", rated_gpm = 6 },
  }
  if side.name == "left" then
    parts.gear = hydraulic.consumer { from = "line", rated_gpm = 5, min_psi = 1500, active = false }
  end
  local network = hydraulic.network("/systems/hydraulic[" .. i .. "]", parts)
  failures.add(side.name .. "-hydraulic-leak", { network:port "leak/open", value = true })
end
