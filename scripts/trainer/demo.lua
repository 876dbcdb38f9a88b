-- A minute in the trainer's cockpit: timers play the pilot, and listeners
-- report what the aircraft does about it.

---@param who string
---@param text string
local function say(who, text)
  print(("%5.1f s  %-8s  %s"):format(getnum("/sim/time/elapsed-sec", 0), who, text))
end

---Reports a property whenever the words for its value change.
---@param path string
---@param words fun(value: number): string
local function watch(path, words)
  local last = words(getnum(path, 0))
  setlistener(path, function(node)
    local now = words(getnum(node, 0))
    if now ~= last then say("aircraft", now) end
    last = now
  end)
end

---@param name string
---@return fun(volts: number): string
local function on_or_off(name)
  return function(volts) return name .. (volts > 18 and " on" or " off") end
end

watch("/systems/electrical/volts", function(volts)
  return volts > 26 and "main bus on the alternator" or volts > 18 and "main bus on the battery" or "main bus dead"
end)
watch("/engines/active-engine/running", function(running) return "engine " .. (running > 0 and "running" or "off") end)
watch("/systems/electrical/outputs/beacon", on_or_off "beacon")
watch("/systems/electrical/outputs/landing-lights", on_or_off "landing light")
watch("/systems/electrical/outputs/comm", on_or_off "radio")
watch("/systems/electrical/amps", function(amps)
  return "battery " .. (amps < 0 and "draining" or amps > 0 and "charging" or "at rest")
end)

---@param seconds number
---@param text string
---@param path string
---@param value boolean|number
local function at(seconds, text, path, value)
  settimer(function()
    say("pilot", text)
    setprop(path, value)
  end, seconds)
end

at(2, "switches the battery on", "/controls/switches/master-bat", true)
at(5, "switches the beacon on", "/controls/lighting/beacon", true)
at(8, "switches the landing light on", "/controls/lighting/landing-lights", true)
at(10, "sets the magnetos to both", "/controls/switches/magnetos", 3)
at(11, "turns the key", "/controls/switches/starter", true)
at(13, "lets the key go", "/controls/switches/starter", false)
at(17, "switches the alternator on", "/controls/switches/master-alt", true)
at(22, "switches the avionics on", "/controls/switches/master-avionics", true)
at(30, "pulls the landing light's breaker", "/controls/circuit-breakers/landing", false)
at(48, "pulls the mixture", "/controls/engines/current-engine/mixture", 0)
at(55, "switches the battery off", "/controls/switches/master-bat", false)
