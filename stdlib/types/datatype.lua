---@meta datatype

---@class DataType
local DataType = {}

---@param value any
---@return boolean fits
---@return string? why_not
function DataType:check(value) end

---@param value any
---@return string
function DataType:to_json(value) end

---@param json string
---@return any
function DataType:from_json(json) end

---@param value any
---@return string
function DataType:to_binary(value) end

---@param binary string
---@return any
function DataType:from_binary(binary) end

---Gives 0, false, the first variant, or what is made of these.
---@return any
function DataType:zero() end

---Prints a value for people.
---@param value any
---@return string
function DataType:format(value) end

---@class datatype
---@field Q DataType a real number
---@field DOUBLE DataType the same as Q
---@field Z DataType a whole number of 32 bits
---@field INT DataType the same as Z
---@field N DataType a Z from 0
---@field N1 DataType a Z from 1
---@field C DataType a complex number, as a list of two
---@field BOOLEAN DataType
---@field EMPTY DataType
---@field VEC2 DataType
---@field VEC3 DataType
---@field null userdata the value of EMPTY inside a list
local T = {}

---@param element DataType
---@param size integer
---@return DataType
function T.vector(element, size) end

---@param element DataType
---@param max_size integer
---@return DataType
function T.dyn_vector(element, max_size) end

---@param element DataType
---@param rows integer
---@param columns integer
---@return DataType
function T.matrix(element, rows, columns) end

---@param variants string[]
---@return DataType
---@overload fun(name: string, variants: string[]): DataType
function T.enum(variants) end

---@param name string
---@param fields [string, DataType][]
---@return DataType
function T.struct(name, fields) end

---@param payload DataType
---@return DataType
function T.packet(payload) end

---Reads a type.
---@param json string
---@return DataType
function T.from_json(json) end

---Writes a type.
---@param type DataType
---@return string
function T.to_json(type) end

return T
