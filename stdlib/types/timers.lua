---@meta

---@class Timer
---@field isRunning boolean
---@field singleShot boolean stop just before the next firing
---@field simulatedTime boolean stop in a pause and follow the speed-up; set it before starting
local Timer = {}

function Timer:start() end

function Timer:stop() end

---@param interval number seconds
function Timer:restart(interval) end

---Calls back once, in a later tick.
---@param callback fun()
---@param delay number seconds
---@param real_time? Flag ignore pause and speed-up
function settimer(callback, delay, real_time) end

---Makes a stopped, repeating timer. An interval of 0 means every tick.
---@param interval number seconds
---@param callback fun()
---@return Timer
---@overload fun(interval: number, self: any, callback: fun(self: any)): Timer
function maketimer(interval, callback) end

---Makes a running timer that fires once.
---@param interval number seconds
---@param callback fun()
---@return Timer
---@overload fun(interval: number, self: any, callback: fun(self: any)): Timer
function makesingleshot(interval, callback) end

---Moves a property to each value in turn. With no value, stops it where it is.
---@param property Property
---@param ... number pairs of a value and seconds
function interpolate(property, ...) end

---@class Timestamp
local Timestamp = {}

function Timestamp:stamp() end

---@return integer
function Timestamp:elapsedMSec() end

---@return integer
function Timestamp:elapsedUSec() end

---Starts a stopwatch on the wall clock.
---@return Timestamp
function maketimestamp() end
