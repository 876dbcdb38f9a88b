local T = require "datatype"
local solver = require "network.solver"

local ROOT = "/sim/failures/"

---What fails, and when.
---@class FailureOptions: Options
---@field [1] Property|Component A port, a property, or a component that has `serviceable`
---@field value? Scalar What it holds during the failure (default false)
---@field at_sec? number Fail at this simulated time
---@field when? fun(): boolean Fail when this turns true
---@field mtbf_hr? number Fail at random, this long apart on average; `--seed` decides

---Named failures. Each is switched by `/sim/failures/NAME/active`, and puts a value in a property while it lasts.
---@class failures
local failures = {}

---@param target any
---@return Node
local function node_of(target)
  if type(target) == "table" and target.port then target = target:port "serviceable" end
  if type(target) == "string" then return props.getNode(target, true) end
  if type(target) ~= "userdata" then error("failures.add: the first item must be a part, a port or a path") end
  return target.node and target:node() or target
end

---Keeps a timer set for the seconds that a setting gives, unless the failure is active.
---@param active Node
---@param setting Node
---@param seconds_for fun(setting: number): number?
local function schedule(active, setting, seconds_for)
  local timer = maketimer(0, function() active:setValue(true) end)
  timer.singleShot, timer.simulatedTime = true, true
  local function arm()
    local seconds = not active:getValue() and setting:getValue() > 0 and seconds_for(setting:getValue())
    if seconds then timer:restart(seconds) else timer:stop() end
  end
  setlistener(active, arm, false, 0)
  setlistener(setting, arm, true, 0)
end

---Defines a failure. Its `at-sec` and `mtbf-hr` are properties too.
---@param name string
---@param options FailureOptions
---@return Node active
function failures.add(name, options)
  if type(name) ~= "string" or not props.globals:isValidPropName(name) or type(options) ~= "table" then
    error('failures.add takes a name and options, as in failures.add("pump", { pump, mtbf_hr = 500 })')
  end
  local target, broken, settings = node_of(options[1]), options.value or false, {}
  for key, value in pairs(options) do
    if key ~= 1 and key ~= "value" then settings[key] = value end
  end
  local never = function() return false end
  settings = solver.parameters({
    at_sec = { T.Q, default = 0, min = 0 }, mtbf_hr = { T.Q, default = 0, min = 0 }, when = never,
  }, settings, "failures.add")
  if target:getValue() == nil then error("failures.add: " .. target:getPath() .. " has no value to replace") end

  local active = props.declare(ROOT .. name .. "/active", T.BOOLEAN)
  local failure = active:getParent() --[[@as Node]]
  setlistener(active, function()
    -- In the tree, so that a script that is reloaded can still repair it.
    local healthy = failure:getChild("healthy-value")
    if active:getValue() then
      if not healthy then failure:setValue("healthy-value", target:getValue()) end
      target:setValue(broken)
    elseif healthy then
      target:setValue(healthy:getValue())
      healthy:remove()
    end
  end, true, 0)

  schedule(active, props.declare(ROOT .. name .. "/at-sec", T.Q, settings.at_sec), function(at_sec)
    local left_sec = at_sec - getnum("/sim/time/elapsed-sec", 0)
    return left_sec > 0 and left_sec or nil
  end)
  -- One draw for each failure, so that its time does not depend on the tick rate.
  schedule(active, props.declare(ROOT .. name .. "/mtbf-hr", T.Q, settings.mtbf_hr), function(mtbf_hr)
    return -math.log(1 - math.random()) * mtbf_hr * 3600
  end)
  if settings.when ~= never then
    local held = false
    local watch = maketimer(0, function()
      local before = held
      held = settings.when()
      if held and not before then active:setValue(true) end
    end)
    watch.simulatedTime = true
    watch:start()
  end
  return active
end

---Starts a failure or, with false, repairs it.
---@param name string
---@param active? boolean
function failures.set(name, active)
  local known = props.getNode(ROOT, true):getValues() or {}
  if not known[name] then error(("failures.set: no failure is called %s%s"):format(name, solver.hint(name, known))) end
  setprop(ROOT .. name .. "/active", active ~= false)
end

return failures
