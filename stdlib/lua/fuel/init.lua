-- Fuel systems, solved as a network of pressures and flows.
local network = require "network"

local fuel = {
  consumer = require "fuel.consumer",
  crossfeed = require "fuel.crossfeed",
  line = require "fuel.line",
  pump = require "fuel.pump",
  tank = require "fuel.tank",
  valve = require "fuel.valve",
}

---Makes one component of named parts. Its ports are called "part/port".
---@param root Property
---@param parts table<string, PartSpec>
---@return Component
function fuel.network(root, parts) return network.new("fuel", root, parts) end

return fuel
