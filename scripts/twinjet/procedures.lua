-- The start from cold and dark. Setting /controls/procedures/start runs it, and clearing that stops it.
local T = require "datatype"
local sides = require "sides"
local task = require "task"

local status = props.declare("/systems/procedures/start", T.enum { "IDLE", "RUNNING", "DONE", "ABORTED" })

---@param controls string
---@param running string
---@return boolean started
local function start_turbine(controls, running)
  setprop(controls .. "/master", true)
  setprop(controls .. "/starter", true)
  task.wait(1)
  setprop(controls .. "/starter", false)
  local started = task.wait_until(function() return getbool(running) end, 40)
  setprop(controls .. "/master", started)
  return started
end

---@return boolean completed
local function cold_and_dark_start()
  setprop("/controls/electric/battery-switch", true)
  task.wait(1)
  if not start_turbine("/controls/apu", "/systems/apu/running") then return false end
  setprop("/controls/electric/apu-generator", true)

  for _, side in ipairs(sides) do
    local i = side.index
    setprop("/controls/fuel/tank", i, "boost-pump", true)
    local running = "/systems/engine[" .. i .. "]/running"
    if not start_turbine("/controls/engines/engine[" .. i .. "]", running) then return false end
    setprop("/controls/electric/engine", i, "generator", true)
  end

  task.wait(1)
  setprop("/controls/electric/apu-generator", false)
  setprop("/controls/apu/master", false)
  return true
end

local procedure

---@param wanted Node
local function follow(wanted)
  if procedure then procedure:cancel() end
  status:setValue(wanted:getBoolValue() and "RUNNING" or "IDLE")
  procedure = wanted:getBoolValue() and task.spawn(function()
    status:setValue(cold_and_dark_start() and "DONE" or "ABORTED")
  end)
end

-- A start that is over stays over when this script is reloaded.
local over = status:getValue() == "DONE" or status:getValue() == "ABORTED"
setlistener("/controls/procedures/start", follow, not over, 0)
