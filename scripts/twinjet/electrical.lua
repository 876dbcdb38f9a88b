-- The electrical system. Each engine's generator feeds its own 115 V bus. A bus that
-- loses it is tied to the APU's generator or, failing that, to the other side.
-- Rectifiers feed the essential bus, which the battery backs up.
local T = require "datatype"
local component = require "component"
local electrical = require "electrical"
local failures = require "failures"
local sides = require "sides"

local AC_VOLTS, GENERATOR_AMPS, GENERATOR_MIN_RPM = 115, 260, 6000

---@param bus string
---@param switch string
---@return PartSpec
local function generator(bus, switch)
  return electrical.generator {
    to = bus, rated_volts = AC_VOLTS, max_amps = GENERATOR_AMPS, min_rpm = GENERATOR_MIN_RPM, enabled = switch,
  }
end

---@param bus string
---@param amps number
---@param switch? string
---@return PartSpec
local function ac_load(bus, amps, switch)
  return electrical.load { from = bus, rated_volts = AC_VOLTS, rated_amps = amps, on = switch }
end

local parts = {
  tie_bus = electrical.bus { min_volts = 100 },
  apu_generator = generator("tie_bus", "/controls/electric/apu-generator"),

  galley_contactor = electrical.contactor { from = "right_bus" },
  galley = ac_load("galley_contactor", 120, "/controls/electric/galley"),

  battery = electrical.battery { capacity_ah = 40, internal_ohms = 0.01 },
  battery_contactor = electrical.contactor {
    from = "battery", to = "essential_bus", closed = "/controls/electric/battery-switch",
  },
  essential_bus = electrical.bus(),
  instruments = electrical.load { from = "essential_bus", rated_amps = 20, regulated = true },
  apu_starter = electrical.load { from = "essential_bus", rated_amps = 250, active = false },
}

for _, side in ipairs(sides) do
  local name, bus, i = side.name, side.name .. "_bus", side.index
  parts[bus] = electrical.bus { min_volts = 100 }
  parts[name .. "_generator"] = generator(bus, "/controls/electric/engine[" .. i .. "]/generator")
  parts[name .. "_tie"] = electrical.contactor { from = "tie_bus", to = bus }
  parts[name .. "_rectifier"] = electrical.rectifier { from = bus, to = "essential_bus", max_amps = 100 }
  parts[name .. "_services"] = ac_load(bus, 40)
  parts[name .. "_boost_pump"] = ac_load(bus, 10, "/controls/fuel/tank[" .. i .. "]/boost-pump")
  -- On the other side's bus, so that it outlives the engine whose pump it backs up.
  parts[name .. "_hydraulic_pump"] =
    ac_load(side.other .. "_bus", 30, "/controls/hydraulic/system[" .. i .. "]/electric-pump")
end

local network = electrical.network("/systems/electrical", parts)

-- The contactors answer a tick after the generators, as relays would.
component.define {
  name = "bus control",
  inputs = { left = T.BOOLEAN, right = T.BOOLEAN, apu = T.BOOLEAN },
  outputs = { left_tie = T.BOOLEAN, right_tie = T.BOOLEAN, galley = T.BOOLEAN },
  update = function(self)
    local left, right, apu = self.inputs.left, self.inputs.right, self.inputs.apu
    self.outputs.left_tie = not left or not (right or apu)
    self.outputs.right_tie = not right or not (left or apu)
    -- One generator cannot carry the galley as well.
    self.outputs.galley = left and right or (left or right) and apu
  end,
}.new("/systems/electrical/bus-control"):wire {
  left = network:port "left_generator/online",
  right = network:port "right_generator/online",
  apu = network:port "apu_generator/online",
  left_tie = { network:port "left_tie/closed", delay = true },
  right_tie = { network:port "right_tie/closed", delay = true },
  galley = { network:port "galley_contactor/closed", delay = true },
}

for _, side in ipairs(sides) do
  failures.add(side.name .. "-generator", { network:port(side.name .. "_generator/serviceable") })
end
