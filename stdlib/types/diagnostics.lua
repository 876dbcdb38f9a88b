---@meta

---Joins the parts and logs them on stderr, unless the level is below `LOG_INFO`.
---@param level integer such as `LOG_WARN`
---@param ... any
function logprint(level, ...) end

---Describes a value, and the tables inside it.
---@param value any
---@param colour? any ignored
---@return string
function debug.string(value, colour) end

---Prints `debug.string` of each value.
---@param ... any
function debug.dump(...) end

---The lowest level, which is dropped.
LOG_BULK = 1
---A level that is dropped.
LOG_DEBUG = 2
---Logged as "info".
LOG_INFO = 3
---Logged as "warning".
LOG_WARN = 4
---Logged as "alert".
LOG_ALERT = 5
---The same as `LOG_WARN` here.
DEV_WARN = 7
---The same as `LOG_ALERT` here.
DEV_ALERT = 8
---The same as `LOG_INFO` here.
MANDATORY_INFO = 9
