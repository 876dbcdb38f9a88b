-- The electrical system: a 24 V battery and a 28 V alternator feed the main
-- bus, which feeds the avionics bus. Every load sits behind a breaker.

---@class Load
---@field output string its name under /systems/electrical/outputs
---@field breaker string its name under /controls/circuit-breakers
---@field switch? string the path of its switch; without one it is always on
---@field amps number what it draws at 28 V

---@type Load[]
local MAIN_BUS = {
  { output = "beacon", breaker = "bcnlt", switch = "/controls/lighting/beacon", amps = 4 },
  { output = "nav-lights", breaker = "navlt", switch = "/controls/lighting/nav-lights", amps = 3 },
  { output = "strobe", breaker = "strobe", switch = "/controls/lighting/strobe", amps = 3 },
  { output = "landing-lights", breaker = "landing", switch = "/controls/lighting/landing-lights", amps = 9 },
  { output = "taxi-light", breaker = "landing", switch = "/controls/lighting/taxi-light", amps = 9 },
  { output = "pitot-heat", breaker = "pitot-heat", switch = "/controls/anti-ice/pitot-heat", amps = 4 },
  { output = "turn-coordinator", breaker = "turn-coordinator", amps = 1 },
  { output = "flaps", breaker = "flaps", amps = 0 }, -- draws only while it moves
}

---@type Load[]
local AVIONICS_BUS = {
  { output = "nav", breaker = "radio2", amps = 2 },
  { output = "comm", breaker = "radio2", amps = 2 },
  { output = "transponder", breaker = "radio4", amps = 2 },
  { output = "autopilot", breaker = "autopilot", amps = 2 },
}

local REGULATED_VOLTS = 28
local CUT_IN_RPM = 800 -- the alternator reaches its regulated voltage here
local BATTERY_VOLTS = 24
local CAPACITY_AH = 13
local CHARGING_AMPS = 7

local system = props.getNode("/systems/electrical", true)
local charge = system:initNode("battery-charge-norm", 1, "DOUBLE")

---A lead-acid battery holds its voltage until it is nearly flat, then collapses.
---@return number
local function battery_volts()
  local left = getnum(charge, 0)
  return BATTERY_VOLTS * (0.9 + 0.1 * left) * math.min(1, left / 0.05)
end

---@return number
local function alternator_volts()
  if not getbool("/controls/switches/master-alt") then return 0 end
  return REGULATED_VOLTS * math.min(1, getnum("/engines/active-engine/rpm", 0) / CUT_IN_RPM)
end

---@param name string
---@return boolean
local function breaker_is_in(name)
  return getbool("/controls/circuit-breakers/" .. name)
end

---Powers each load whose breaker is in and whose switch is on.
---@param loads Load[]
---@param bus_volts number
---@return number amps
local function feed(loads, bus_volts)
  local amps = 0
  for _, load in ipairs(loads) do
    local connected = breaker_is_in(load.breaker) and (not load.switch or getbool(load.switch))
    local volts = connected and bus_volts or 0
    system:setDoubleValue("outputs/" .. load.output, volts)
    amps = amps + load.amps * volts / REGULATED_VOLTS
  end
  return amps
end

local function update()
  local battery_on = getbool("/controls/switches/master-bat")
  local battery, alternator = battery_on and battery_volts() or 0, alternator_volts()
  local main_volts = breaker_is_in("master") and math.max(battery, alternator) or 0
  local avionics_volts = getbool("/controls/switches/master-avionics") and main_volts or 0
  local load_amps = feed(MAIN_BUS, main_volts) + feed(AVIONICS_BUS, avionics_volts)

  -- What the ammeter shows: positive while the battery charges.
  local battery_amps = 0
  if main_volts > battery then
    battery_amps = battery_on and getnum(charge, 0) < 1 and CHARGING_AMPS or 0
  elseif load_amps > 0 then
    battery_amps = -load_amps
  end
  local hours = getnum("/sim/time/delta-sec", 0) / 3600
  charge:setValue(math.max(0, math.min(1, getnum(charge, 0) + battery_amps * hours / CAPACITY_AH)))

  setprop("/systems/electrical/volts", main_volts)
  setprop("/systems/electrical/avionics-volts", avionics_volts)
  setprop("/systems/electrical/amps", battery_amps)
end

setlistener("/sim/signals/fdm-initialized", update)
maketimer(0, update):start()
