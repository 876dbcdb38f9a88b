---Controllers, filters and tables, as components.
---@class control
---@field pid control.pid Steers a measurement toward a setpoint
---@field lowpass control.lowpass Smooths a value
---@field highpass control.highpass Passes only the changes of a value
---@field rate_limiter control.rate_limiter Limits how fast a value moves
---@field table_1d control.table_1d Looks up a value by one input
---@field table_2d control.table_2d Looks up a value by two inputs
local control = {
  highpass = require "control.highpass",
  lowpass = require "control.lowpass",
  pid = require "control.pid",
  rate_limiter = require "control.rate_limiter",
  table_1d = require "control.table_1d",
  table_2d = require "control.table_2d",
}

return control
