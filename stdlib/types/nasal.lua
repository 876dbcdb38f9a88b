---@meta

aircraft = require "aircraft"
bits = require "bits"
controls = require "controls"
geo = require "geo"
gui = require "gui"
screen = require "screen"

D2R = math.pi / 180
R2D = 1 / D2R
FT2M = 0.3048
M2FT = 1 / FT2M
IN2M = 0.0254
M2IN = 1 / IN2M
NM2M = 1852
M2NM = 1 / NM2M
KT2MPS = 0.5144444444
MPS2KT = 1 / KT2MPS
FPS2KT = 0.5924838012958964
KT2FPS = 1 / FPS2KT
LB2KG = 0.45359237
KG2LB = 1 / LB2KG
GAL2L = 3.785411784
L2GAL = 1 / GAL2L

LOG_BULK, LOG_DEBUG, LOG_INFO, LOG_WARN, LOG_ALERT, DEV_WARN, DEV_ALERT, MANDATORY_INFO = 1, 2, 3, 4, 5, 7, 8, 9

math.e = math.exp(1)

---@param x number
---@return number
function abs(x) end

---@param x number
---@return number
function math.ln(x) end

---@param x number
---@return integer sign -1, 0 or 1
function math.sgn(x) end

---@param x number
---@param ... number
---@return number
function math.avg(x, ...) end

---@param x number
---@param low number
---@param high number
---@return number
function math.clamp(x, low, high) end

---Rounds to a multiple of the step, halves away from zero.
---@param x number
---@param step? number
---@return number
function math.round(x, step) end

---Wraps x to at least low, and less than high.
---@param low number
---@param high number
---@param x number
---@return number
function math.periodic(low, high, x) end

---@param a number
---@param b number
---@param tolerance? number 1e-6 by default
---@return boolean
function math.approx_eq(a, b, tolerance) end

---Joins the parts and logs them, unless the level is below LOG_INFO.
---@param level integer
---@param ... any
function logprint(level, ...) end

---Describes a value, and the tables inside it.
---@param value any
---@param colour? any ignored
---@return string
function debug.string(value, colour) end

---Prints debug.string of each value.
---@param ... any
function debug.dump(...) end

---Reads a PropertyList file into the target, or into a new tree.
---@param file string
---@param target? Property
---@return Node?
---@return string? cause
function io.read_properties(file, target) end

---Writes what is below a property to a file under --state-dir.
---@param file string
---@param source Property
---@return string? file
---@return string? cause
function io.write_properties(file, source) end
