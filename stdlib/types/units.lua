---@meta units

---Conversion between the units that `component.connect` knows.
---@class units
local units = {}

---Converts between two units of one quantity, such as "ft" and "m".
---@param value number
---@param from string
---@param to string
---@return number
function units.convert(value, from, to) end

---Returns a function that converts, for use every tick.
---@param from string
---@param to string
---@return fun(value: number): number
function units.converter(from, to) end

return units
