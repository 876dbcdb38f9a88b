---@meta

---Runs a command at once.
---@param name string
---@param arguments? Node|table
---@return boolean succeeded false for a write-protected property and, with a warning, for an unknown name
function fgcommand(name, arguments) end

---Adds a command, which ends with its script.
---@param name string
---@param callback fun(arguments: Node)
function addcommand(name, callback) end

---Ends an added command.
---@param name string
---@return boolean removed false for a built-in or unknown command
function removecommand(name) end

---Runs a node's `command`, if its `condition` holds.
---@param binding Node
---@param module? string
---@return boolean succeeded
function props.runBinding(binding, module) end

---Evaluates a condition as Nasal does. nil holds.
---@param condition? Property
---@return boolean
function props.condition(condition) end

---A compiled condition.
---@class Condition
local Condition = {}

---Tells whether it holds now.
---@return boolean
function Condition:test() end

---Compiles a condition as the simulator does.
---@param condition? Property
---@return Condition?
function props.compileCondition(condition) end
