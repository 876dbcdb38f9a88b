-- Hydraulic systems, solved as a network of pressures and flows.
local network = require "network"

local hydraulic = {
  accumulator = require "hydraulic.accumulator",
  consumer = require "hydraulic.consumer",
  electric_pump = require "hydraulic.electric_pump",
  engine_pump = require "hydraulic.engine_pump",
  leak = require "hydraulic.leak",
  line = require "hydraulic.line",
  reservoir = require "hydraulic.reservoir",
  valve = require "hydraulic.valve",
}

---Makes one component of named parts. Its ports are called "part/port".
---@param root Property
---@param parts table<string, PartSpec>
---@return Component
function hydraulic.network(root, parts) return network.new("hydraulic", root, parts) end

return hydraulic
