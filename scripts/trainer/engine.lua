-- The engine catches after a second on the starter, given fuel, a spark and a rich
-- enough mixture, and runs until it loses one of them.
local T = require "datatype"
local component = require "component"
local fsm = require "fsm"

local STARTER_MIN_VOLTS, LEANEST_MIXTURE = 16, 0.1
local CRANKING_RPM, IDLE_RPM, FULL_RPM, RPM_PER_SEC = 150, 700, 2700, 800
local IDLE_GPH, FULL_GPH = 1.5, 12

---@param inputs table
---@return boolean
local function cranked(inputs) return inputs.starter_volts >= STARTER_MIN_VOLTS end

---@param inputs table
---@return boolean
local function can_burn(inputs) return inputs.fed and inputs.magnetos > 0 and inputs.mixture >= LEANEST_MIXTURE end

local combustion = fsm.define {
  name = "combustion",
  inputs = { starter_volts = T.Q, fed = T.BOOLEAN, magnetos = T.N, mixture = T.Q },
  outputs = { cranking = T.BOOLEAN, running = T.BOOLEAN },
  states = {
    { "STOPPED", { to = "CRANKING", when = cranked } },
    { "CRANKING", outputs = { cranking = true },
      { to = "STOPPED", when = function(inputs) return not cranked(inputs) end },
      { to = "RUNNING", when = can_burn, after_sec = 1 } },
    { "RUNNING", outputs = { running = true },
      { to = "STOPPED", when = function(inputs) return not can_burn(inputs) end } },
  },
}.new("/systems/engine/combustion"):wire {
  starter_volts = "/systems/electrical/outputs/starter",
  fed = "/systems/fuel/carburetor/fed",
  magnetos = "/controls/switches/magnetos",
  mixture = "/controls/engines/current-engine/mixture",
  cranking = "/engines/active-engine/cranking",
  running = "/engines/active-engine/running",
}

-- The speed stands in for a flight model's. Once something else writes it, it is
-- left alone until the next start.
local rpm = props.getNode("/engines/active-engine/rpm", true)

component.define {
  name = "crankshaft",
  inputs = { cranking = T.BOOLEAN, running = T.BOOLEAN, throttle = T.Q },
  outputs = { demand_gph = T.Q },
  update = function(self, dt)
    local inputs, now = self.inputs, getnum(rpm, 0)
    local power = math.max(0, math.min(1, inputs.throttle))
    self.outputs.demand_gph = inputs.running and IDLE_GPH + (FULL_GPH - IDLE_GPH) * power or 0
    if now ~= (self.rpm or 0) and not inputs.cranking then return end

    local goal = inputs.running and IDLE_RPM + (FULL_RPM - IDLE_RPM) * power or inputs.cranking and CRANKING_RPM or 0
    self.rpm = math.max(now - RPM_PER_SEC * dt, math.min(now + RPM_PER_SEC * dt, goal))
    if self.rpm ~= now then rpm:setValue(self.rpm) end
  end,
}.new("/systems/engine/crankshaft"):wire {
  cranking = combustion:port "cranking",
  running = combustion:port "running",
  throttle = "/controls/engines/current-engine/throttle",
  demand_gph = { "/systems/fuel/carburetor/demand-gph", delay = true },
}
