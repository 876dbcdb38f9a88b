local lowpass = require "aircraft.lowpass"

---Passes the changes of a value that it is given once a tick: the input less its lowpass.
---@class aircraft.highpass
---@field slow aircraft.lowpass
---@field input number the latest
---@field value? number
local highpass = {}
highpass.__index = highpass

---@param coeff number the time constant in seconds
---@return aircraft.highpass
function highpass.new(coeff) return setmetatable({ slow = lowpass.new(coeff), input = 0 }, highpass) end

---@param input number
---@return number
function highpass:filter(input)
  local slow = self.slow:filter(input)
  self.input, self.value = input, input - slow
  return self.value
end

---@return number? value nil before the first input
function highpass:get() return self.value end

---@param value number
---@return number
function highpass:set(value)
  self.slow:set(self.input - value)
  self.value = value
  return value
end

return highpass
