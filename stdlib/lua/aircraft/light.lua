local arguments = require "aircraft.arguments"

---Flashes `state` while a switch is on.
---@class aircraft.light
---@field node Node The property that it was made at
---@field stateN Node Its `state`
---@field switchN Node Its switch
---@field pattern number[] Seconds on, off, on and so forth
---@field continuous boolean Whether it is steady
---@field package on boolean the switch, as last heard
---@field package rounds number how often the pattern runs after switching on
---@field package endstate Flag
---@field package shown integer the steps since switching on
---@field package limit number the steps to show
---@field package timer Timer
---@field package listener integer
local light = {}
light.__index = light

---@param self aircraft.light
local function show_next(self)
  if self.shown >= self.limit then return self.stateN:setBoolValue(self.endstate) end
  local step = self.shown % #self.pattern + 1
  self.shown = self.shown + 1
  self.timer:restart(self.pattern[step]) -- first, since a listener on the state may switch off
  self.stateN:setBoolValue(step % 2 == 1)
end

---@param self aircraft.light
local function start_over(self)
  self.timer:stop()
  self.stateN:setBoolValue(self.on and self.continuous)
  if self.on and not self.continuous then
    self.shown, self.limit = 0, self.rounds * #self.pattern
    show_next(self)
  end
end

---@param pattern any
---@param stretch number
---@return number[]
local function stretched(pattern, stretch)
  if type(pattern) ~= "table" or #pattern == 0 then
    error("aircraft.light.new: got no pattern, want a list of seconds on and off")
  end
  local steps = {}
  for i, seconds in ipairs(pattern) do
    steps[i] = arguments.seconds("aircraft.light.new: pattern", seconds) * stretch
  end
  return steps
end

---Makes a light under a property.
---@param property Property
---@param stretch number multiplies the pattern
---@param pattern number[] seconds on, off, on and so forth
---@param switch? Property in place of the light's own `enabled`
---@return aircraft.light
---@overload fun(property: Property, pattern: number[], switch?: Property): aircraft.light
function light.new(property, stretch, pattern, switch)
  if type(stretch) == "table" then return light.new(property, 1, stretch, pattern --[[@as Property]]) end
  local node = arguments.node(property)
  local self = setmetatable({
    node = node, continuous = false, on = false, rounds = math.huge, endstate = false,
    pattern = stretched(pattern, arguments.seconds("aircraft.light.new: stretch", stretch)),
    switchN = arguments.node(switch or node:getNode("enabled", true) --[[@as Node]]):initNode(nil, false, "BOOL"),
    stateN = node:initNode("state", false, "BOOL"),
  }, light)
  self.timer = maketimer(0, function() show_next(self) end)
  self.timer.singleShot, self.timer.simulatedTime = true, true
  self.listener = setlistener(self.switchN:resolveAlias() --[[@as Node]], function()
    if self.switchN:getBoolValue() == self.on then return end
    self.on = not self.on
    start_over(self)
  end, true)
  return self
end

---Stops it for good.
function light:del()
  self.timer:stop()
  removelistener(self.listener)
end

---Sets the switch, which other lights may share.
---@param on Flag
---@return aircraft.light
function light:switch(on)
  self.switchN:setBoolValue(on)
  return self
end

---Flips the switch.
---@return aircraft.light
function light:toggle() return self:switch(not self.switchN:getBoolValue()) end

---Makes the light steady.
---@return aircraft.light
function light:cont()
  if not self.continuous then
    self.continuous = true
    start_over(self)
  end
  return self
end

---Makes the light flash.
---@param count? integer run the pattern only so often after switching on
---@param endstate? Flag the state after that
---@return aircraft.light
function light:blink(count, endstate)
  self.rounds, self.endstate = count and count >= 0 and count or math.huge, endstate or false
  if self.continuous then
    self.continuous = false
    start_over(self)
  end
  return self
end

return light
