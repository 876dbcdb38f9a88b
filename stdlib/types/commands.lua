---@meta

---Runs a command at once.
---@param name string
---@param arguments? Node|table
---@return boolean succeeded
function fgcommand(name, arguments) end

---Adds a command, which ends with its script.
---@param name string
---@param callback fun(arguments: Node)
function addcommand(name, callback) end

---@param name string
---@return boolean removed false for a built-in or unknown command
function removecommand(name) end

---Runs a binding's command, if its condition holds.
---@param binding Node
---@param module? string
---@return boolean succeeded
function props.runBinding(binding, module) end

---Evaluates a condition as Nasal does. nil holds.
---@param condition? Property
---@return boolean
function props.condition(condition) end

---@class Condition
local Condition = {}

---@return boolean
function Condition:test() end

---Compiles a condition as the simulator does.
---@param condition? Property
---@return Condition?
function props.compileCondition(condition) end
