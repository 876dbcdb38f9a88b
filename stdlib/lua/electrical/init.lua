-- Electrical systems, solved as a network of sources and resistances.
local network = require "network"

local electrical = {
  battery = require "electrical.battery",
  bus = require "electrical.bus",
  breaker = require "electrical.breaker",
  generator = require "electrical.generator",
  load = require "electrical.load",
  rectifier = require "electrical.rectifier",
  switch = require "electrical.switch",
  alternator = require "electrical.generator",
  contactor = require "electrical.switch",
}

---Makes one component of named parts. Its ports are called "part/port".
---@param root Property
---@param parts table<string, PartSpec>
---@return Component
function electrical.network(root, parts) return network.new("electrical", root, parts) end

return electrical
