-- Controllers, filters and tables, as components.
return {
  highpass = require "control.highpass",
  lowpass = require "control.lowpass",
  pid = require "control.pid",
  rate_limiter = require "control.rate_limiter",
  table_1d = require "control.table_1d",
  table_2d = require "control.table_2d",
}
