local network = require "network"

---Electrical systems, solved as a network of sources and resistances.
---@class electrical
---@field bus fun(options?: electrical.bus): PartSpec A place where parts meet
---@field battery fun(options: electrical.battery): PartSpec A source that drains, and charges
---@field generator fun(options: electrical.generator): PartSpec A source that an engine turns
---@field alternator fun(options: electrical.generator): PartSpec The same as `generator`
---@field rectifier fun(options: electrical.rectifier): PartSpec Feeds a DC bus from an AC one
---@field switch fun(options: electrical.switch): PartSpec Opens and closes on command
---@field contactor fun(options: electrical.switch): PartSpec The same as `switch`
---@field breaker fun(options: electrical.breaker): PartSpec Opens on too much current
---@field load fun(options: electrical.load): PartSpec Anything that draws current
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

---Makes one component of named parts. Its ports are called `"part/port"`.
---@param root Property
---@param parts table<string, PartSpec>
---@return Component
function electrical.network(root, parts) return network.new("electrical", root, parts) end

return electrical
