---@meta

---Calls back at an interval, from `maketimer` or `makesingleshot`.
---@class Timer
---@field isRunning boolean Whether it is started; it cannot be set
---@field singleShot boolean Stop just before the next firing (default false)
---@field simulatedTime boolean Stop in a pause and follow the speed-up; set it before starting (default false)
local Timer = {}

---Starts it, unless it is running.
function Timer:start() end

---Stops it.
function Timer:stop() end

---Starts it afresh, with a new interval.
---@param interval number seconds
function Timer:restart(interval) end

---Calls back once, in a later tick.
---@param callback fun()
---@param delay number simulated seconds
---@param real_time? Flag ignore pause and speed-up
function settimer(callback, delay, real_time) end

---Makes a stopped, repeating timer. An interval of 0 means every tick. The callback gets `self`, if one is given.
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

---A stopwatch on the wall clock, so a script that prints it is not repeatable.
---@class Timestamp
local Timestamp = {}

---Starts again from 0.
function Timestamp:stamp() end

---Gives the milliseconds since the start.
---@return integer
function Timestamp:elapsedMSec() end

---Gives the microseconds since the start.
---@return integer
function Timestamp:elapsedUSec() end

---Starts a stopwatch on the wall clock.
---@return Timestamp
function maketimestamp() end
