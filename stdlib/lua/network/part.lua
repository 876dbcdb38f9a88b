-- What the parts of electrical, fuel and hydraulic networks have in common.
local T = require "datatype"
local solver = require "network.solver"

---A kind of part. Each has one branch, unless it is only a junction.
---@class PartKind
---@field name string
---@field shape "junction"|"source"|"store"|"between"|"sink" where its branch lies; a store is a junction with a source
---@field params? table<string, any>
---@field from? string what it is attached to, unless it is told
---@field to? string
---@field inputs? table<string, any>
---@field outputs? table<string, DataType>
---@field state? table<string, any>
---@field gain? fun(params: table): number
---@field start? fun(part: Part) checks parameters against each other, and sets up gauges
---@field respond? fun(part: Part) sets the branch's law, when an input or state has changed
---@field before? fun(part: Part, dt: number) the same, every tick
---@field after? fun(part: Part, dt: number, changed: boolean) integrates the flow

---What every part but a bus or line takes.
---@class Serviceable: Options
---@field serviceable? boolean|Wire Input: a part that has failed passes nothing (default true)

---A part as an aircraft describes it, before it is in a network.
---@class PartSpec
---@field kind PartKind
---@field params table<string, any>
---@field ports table<string, any> a constant, or what the port is wired to
---@field from? string
---@field to? string

---@class Part
---@field name string
---@field kind PartKind
---@field params table<string, any>
---@field owner Component
---@field inputs table<string, any> the owner's
---@field nodes table<string, Node> of its state, which are quicker than ports
---@field circuit Circuit
---@field branch integer
---@field from integer
---@field to integer
---@field keys table<string, string> each port's name in the network
---@field [string] any
local Part = {}
Part.__index = Part

---@param name string
---@return any
function Part:input(name) return self.inputs[self.keys[name]] end

---@param name string
---@return any
function Part:get(name) return self.nodes[name]:getValue() end

---@param name string
---@param value any
function Part:put(name, value)
  local node = self.nodes[name]
  if node:getValue() ~= value then node:setValue(value) end
end

---@param name string
---@param value any
function Part:output(name, value) self.owner.outputs[self.keys[name]] = value end

---A part that has failed passes nothing.
---@param conductance number
---@param push number
---@param min number
---@param max number
function Part:law(conductance, push, min, max)
  self.circuit:set(self.branch, self.inputs[self.keys.serviceable] and conductance or 0, push, min, max)
end

---@return number
function Part:flow() return self.circuit:flow(self.branch) end

---@param port string
---@param junction integer
---@param threshold? number
---@return integer gauge
function Part:show_potential(port, junction, threshold)
  return self.circuit:gauge(self.owner:port(self.keys[port]), "potential", junction, 1, threshold)
end

---@param port string
---@param scale? number
---@return integer gauge
function Part:show_flow(port, scale)
  return self.circuit:gauge(self.owner:port(self.keys[port]), "flow", self.branch, scale or 1)
end

---@param holds any
---@param problem string
function Part:insist(holds, problem)
  if not holds then error(("%s %s: %s"):format(self.kind.name, self.name, problem)) end
end

---@class network.part
---@field Part Part
local part = { Part = Part }

---The most that can flow for a whole tick out of a store. In a pause that is any, unless it is empty.
---@param amount number
---@param span number the tick, in the flow's unit of time
---@return number
function part.most_flow(amount, span)
  if amount <= 1e-12 then return 0 end
  return span > 0 and amount / span or math.huge
end

---Returns the function with which an aircraft describes a part of this kind.
---@param kind PartKind
---@return fun(options?: table): PartSpec
function part.define(kind)
  kind.inputs, kind.outputs, kind.state = kind.inputs or {}, kind.outputs or {}, kind.state or {}
  local attaches = {
    from = kind.shape == "between" or kind.shape == "sink",
    to = kind.shape == "between" or kind.shape == "source",
  }
  if kind.shape ~= "junction" then kind.inputs.serviceable = { T.BOOLEAN, default = true } end
  local known = {}
  for _, names in ipairs { kind.params or {}, kind.inputs, kind.outputs, kind.state, attaches } do
    for name, wanted in pairs(names) do known[name] = wanted and true or nil end
  end

  return function(options)
    if type(options or {}) ~= "table" then error(kind.name .. ": got " .. type(options) .. ", want a table") end
    local spec, params = { kind = kind, ports = {}, from = kind.from, to = kind.to }, {}
    for name, value in pairs(options or {}) do
      if not known[name] then error(("%s has no %s%s"):format(kind.name, name, solver.hint(name, known))) end
      if attaches[name] then
        spec[name] = value
      elseif kind.params and kind.params[name] ~= nil then
        params[name] = value
      else
        spec.ports[name] = value
      end
    end
    if attaches.from and not spec.from then error(kind.name .. ": from is missing: name what feeds it") end
    spec.params = solver.parameters(kind.params or {}, params, kind.name)
    return spec
  end
end

return part
