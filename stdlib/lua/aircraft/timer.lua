local arguments = require "aircraft.arguments"
local data = require "aircraft.data"

---Adds simulated seconds to a property while it runs, as an hour meter does.
---@class aircraft.timer
---@field node Node The property that holds the seconds
---@field running boolean Whether it is counting
---@field package counted number the time up to which the property is right
---@field package ticker Timer
---@field package listeners integer[]
local timer = {}
timer.__index = timer

---@return number
local function now() return getnum("/sim/time/elapsed-sec", 0) end

---@param self aircraft.timer
local function catch_up(self)
  if not self.running then return end
  local elapsed = now() - self.counted
  self.counted = now()
  self.node:setDoubleValue(getnum(self.node, 0) + elapsed)
end

---Makes a stopped meter.
---@param property Property
---@param resolution? number seconds between updates; 1 by default
---@param save? Flag keep it in the saved state; true by default
---@return aircraft.timer
function timer.new(property, resolution, save)
  local self = setmetatable({ node = arguments.node(property), running = false, counted = 0 }, timer)
  local function update() catch_up(self) end
  self.ticker = maketimer(arguments.seconds("aircraft.timer.new: resolution", resolution or 1), update)
  self.ticker.simulatedTime = true
  if self.node:getType() == "NONE" then self.node:setDoubleValue(0) end

  local total -- A reset of the simulator puts the property back, and must not turn back the meter.
  self.listeners = { setlistener("/sim/signals/reinit", function(signal)
    if signal:getBoolValue() then
      total = getnum(self:stop().node, 0)
    elseif total then
      self.node:setDoubleValue(total)
    end
  end) }
  if save ~= false and save ~= 0 then
    data.add(self.node)
    self.listeners[2] = setlistener("/sim/signals/save", update)
  end
  return self
end

---Stops it for good.
function timer:del()
  self:stop()
  for _, id in ipairs(self.listeners) do removelistener(id) end
  self.listeners = {}
end

---Starts counting.
---@return aircraft.timer
function timer:start()
  if not self.running then self.running, self.counted = true, now() end
  self.ticker:start()
  return self
end

---Stops counting, and brings the property up to date.
---@return aircraft.timer
function timer:stop()
  catch_up(self)
  self.running = false
  self.ticker:stop()
  return self
end

---Sets the property to 0.
function timer:reset()
  self.counted = now()
  self.node:setDoubleValue(0)
end

return timer
