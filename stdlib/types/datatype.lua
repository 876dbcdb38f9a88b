---@meta datatype

---A type. `==` compares structure, and `tostring` prints it. Only `check` does not raise at a wrong value.
---@class DataType
local DataType = {}

---Tells whether a value is of this type and, if not, why.
---@param value any
---@return boolean fits
---@return string? why_not
function DataType:check(value) end

---Writes a value as JSON.
---@param value any
---@return string
function DataType:to_json(value) end

---Reads a value from JSON.
---@param json string
---@return any
function DataType:from_json(json) end

---Writes a value as bytes, big-endian.
---@param value any
---@return string
function DataType:to_binary(value) end

---Reads a value from bytes.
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

---MontiSim's DataTypes, usually required as `T`.
---@class datatype
---@field Q DataType A real number
---@field DOUBLE DataType The same as Q
---@field Z DataType A whole number of 32 bits
---@field INT DataType The same as Z
---@field N DataType A Z from 0
---@field N1 DataType A Z from 1
---@field C DataType A complex number, as a list of two
---@field BOOLEAN DataType True or false
---@field EMPTY DataType No value
---@field VEC2 DataType A list of two numbers
---@field VEC3 DataType A list of three numbers
---@field null userdata The value of EMPTY inside a list
local T = {}

---A list of exactly that size, which is at most 65,535.
---@param element DataType
---@param size integer
---@return DataType
function T.vector(element, size) end

---A list of up to that size.
---@param element DataType
---@param max_size integer
---@return DataType
function T.dyn_vector(element, max_size) end

---A list of rows.
---@param element DataType
---@param rows integer
---@param columns integer
---@return DataType
function T.matrix(element, rows, columns) end

---One of some strings.
---@param variants string[]
---@return DataType
---@overload fun(name: string, variants: string[]): DataType
function T.enum(variants) end

---A table with named fields, in order.
---@param name string
---@param fields [string, DataType][]
---@return DataType
function T.struct(name, fields) end

---A message, as `{ address = "a", payload = … }`.
---@param payload DataType
---@return DataType
function T.packet(payload) end

---Reads a type itself.
---@param json string
---@return DataType
function T.from_json(json) end

---Writes a type itself.
---@param type DataType
---@return string
function T.to_json(type) end

return T
