-- The electrical system. A 24 V battery and a 28 V alternator feed the main bus,
-- which feeds the avionics bus. Every load but the starter sits behind a breaker.
local electrical = require "electrical"

local OUTPUTS = "/systems/electrical/outputs/"

---@param bus string
---@param name string under /controls/circuit-breakers
---@param rated_amps number
---@return PartSpec
local function breaker(bus, name, rated_amps)
  return electrical.breaker { from = bus, rated_amps = rated_amps, closed = "/controls/circuit-breakers/" .. name }
end

---@param fed_by string
---@param output string
---@param rated_amps number
---@param switch? string without one it is always on
---@return PartSpec
local function consumer(fed_by, output, rated_amps, switch)
  return electrical.load { from = fed_by, rated_amps = rated_amps, on = switch, volts = OUTPUTS .. output }
end

electrical.network("/systems/electrical", {
  battery = electrical.battery {
    capacity_ah = 13, max_charge_amps = 7,
    charge_norm = "/systems/electrical/battery-charge-norm", charging_amps = "/systems/electrical/amps",
  },
  battery_contactor = electrical.contactor { from = "battery", to = "feed", closed = "/controls/switches/master-bat" },
  alternator = electrical.alternator {
    to = "feed", max_amps = 60, min_rpm = 600,
    rpm = "/engines/active-engine/rpm", enabled = "/controls/switches/master-alt",
  },
  feed = electrical.bus(),
  starter = electrical.load {
    from = "feed", rated_amps = 120, on = "/controls/switches/starter", volts = OUTPUTS .. "starter",
  },

  master_breaker = electrical.breaker {
    from = "feed", to = "main_bus", rated_amps = 60, closed = "/controls/circuit-breakers/master",
  },
  main_bus = electrical.bus { volts = "/systems/electrical/volts" },
  beacon_breaker = breaker("main_bus", "bcnlt", 10),
  beacon = consumer("beacon_breaker", "beacon", 4, "/controls/lighting/beacon"),
  nav_lights_breaker = breaker("main_bus", "navlt", 5),
  nav_lights = consumer("nav_lights_breaker", "nav-lights", 3, "/controls/lighting/nav-lights"),
  strobe_breaker = breaker("main_bus", "strobe", 5),
  strobe = consumer("strobe_breaker", "strobe", 3, "/controls/lighting/strobe"),
  landing_breaker = breaker("main_bus", "landing", 20),
  landing_lights = consumer("landing_breaker", "landing-lights", 9, "/controls/lighting/landing-lights"),
  taxi_light = consumer("landing_breaker", "taxi-light", 9, "/controls/lighting/taxi-light"),
  pitot_heat_breaker = breaker("main_bus", "pitot-heat", 10),
  pitot_heat = consumer("pitot_heat_breaker", "pitot-heat", 4, "/controls/anti-ice/pitot-heat"),
  turn_coordinator_breaker = breaker("main_bus", "turn-coordinator", 5),
  turn_coordinator = consumer("turn_coordinator_breaker", "turn-coordinator", 1),
  instruments_breaker = breaker("main_bus", "instr", 5),
  annunciators = consumer("instruments_breaker", "annunciators", 0.2),
  flaps_breaker = breaker("main_bus", "flaps", 10),
  flaps = electrical.load { from = "flaps_breaker", rated_amps = 6, active = false, volts = OUTPUTS .. "flaps" },

  avionics_master = electrical.switch {
    from = "main_bus", to = "avionics_bus", closed = "/controls/switches/master-avionics",
  },
  avionics_bus = electrical.bus { volts = "/systems/electrical/avionics-volts" },
  radio_breaker = breaker("avionics_bus", "radio2", 10),
  nav = consumer("radio_breaker", "nav", 2),
  comm = consumer("radio_breaker", "comm", 2),
  transponder_breaker = breaker("avionics_bus", "radio4", 5),
  transponder = consumer("transponder_breaker", "transponder", 2),
  autopilot_breaker = breaker("avionics_bus", "autopilot", 5),
  autopilot = consumer("autopilot_breaker", "autopilot", 2),
})
