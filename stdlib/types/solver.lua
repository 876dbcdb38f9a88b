---@meta network.solver

---A circuit of junctions and branches. Junction 0 is the ground. For the library's own use.
---@class Circuit
local Circuit = {}

---Joins two junctions.
---@param from integer
---@param to integer
---@param gain number other than 1 for a transformer
---@return integer branch
function Circuit:branch(from, to, gain) end

---Makes the flow conductance * (drop + push), kept between min and max.
---@param branch integer
---@param conductance number
---@param push number
---@param min number
---@param max number
function Circuit:set(branch, conductance, push, min, max) end

---Gives a branch's flow in the latest solution.
---@param branch integer
---@return number
function Circuit:flow(branch) end

---Shows a result on an output after each solution.
---@param port Port
---@param quantity "potential"|"flow"
---@param number integer of the junction or the branch
---@param scale number
---@param threshold? number for a BOOLEAN port
---@return integer gauge
function Circuit:gauge(port, quantity, number, scale, threshold) end

---Changes what a gauge multiplies by.
---@param gauge integer
---@param scale number
function Circuit:scale(gauge, scale) end

---Finds every potential and flow.
---@return boolean changed
function Circuit:solve() end

local solver = {}

---Makes a circuit without branches.
---@param junctions integer
---@return Circuit
function solver.new(junctions) end

---Checks parameters as a component's new does.
---@param specs table
---@param given table
---@param name string
---@return table
function solver.parameters(specs, given, name) end

---Suggests the nearest key of a table.
---@param name string
---@param known table
---@return string hint " (did you mean …?)", or ""
function solver.hint(name, known) end

return solver
