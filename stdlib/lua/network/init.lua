-- Makes one component of many parts, since each part's flow depends on all the others.
local component = require "component"
local solver = require "network.solver"
local Part = require("network.part").Part

local GROUND = 0
local SECTIONS = { "inputs", "outputs", "state" }

local network = {}

---Numbers the junctions: buses and lines, and the far side of each part that has no "to".
---@param title string
---@param specs table<string, PartSpec>
---@param names string[]
---@return table<string, integer> junctions by part
---@return integer count
local function number_junctions(title, specs, names)
  local junctions, count = {}, 0
  for _, name in ipairs(names) do
    local spec = specs[name]
    if spec.kind.shape ~= "sink" and not spec.to then
      count = count + 1
      junctions[name] = count
    end
  end
  for _, name in ipairs(names) do
    for _, side in ipairs { "from", "to" } do
      local other = specs[name][side]
      if other and not junctions[other] then
        local why = specs[other] and ", which has no free end" or solver.hint(tostring(other), junctions)
        error(("%s: %s: there is nothing to attach to at %s%s"):format(title, name, tostring(other), why))
      end
    end
  end
  return junctions, count
end

---A constant becomes a port's default. State that is given a path lives there.
---@param root Node
---@param part Part
---@param spec PartSpec
---@param definition table
---@param wiring table<string, any>
local function add_ports(root, part, spec, definition, wiring)
  for _, section in ipairs(SECTIONS) do
    for name, declared in pairs(spec.kind[section]) do
      local key, given = part.name .. "/" .. name, spec.ports[name]
      local port = type(declared) == "table" and { declared[1], default = declared.default } or { declared }
      if type(port.default) == "function" then port.default = port.default(spec.params) end
      if section ~= "outputs" and (type(given) == "number" or type(given) == "boolean") then
        port.default = given
      elseif section == "state" and given then
        root:getNode((key:gsub("_", "-")), true):alias(given)
      else
        wiring[key] = given
      end
      part.keys[name], definition[section][key] = key, port
    end
  end
end

---@param self Component
---@param dt number
local function update(self, dt)
  local stale = self.stale
  if next(stale) then
    self.stale = {}
    for part in pairs(stale) do part.kind.respond(part) end
  end
  local before, after = self.before, self.after
  for i = 1, #before do before[i]:before(dt) end
  local changed = self.circuit:solve()
  for i = 1, #after do after[i]:after(dt, changed) end
end

---@param self Component
---@param part Part
local function start(self, part)
  local kind = part.kind
  part.owner, part.inputs, part.circuit, part.nodes = self, self.inputs, self.circuit, {}
  for name in pairs(kind.state) do part.nodes[name] = self:port(part.keys[name]):node() end
  -- What a tick calls is in the part itself, which is three times as quick to find as through its class.
  part.before, part.after = kind.before, kind.after
  if kind.before or kind.after then
    for _, name in ipairs { "input", "get", "put", "output", "law", "flow" } do part[name] = Part[name] end
  end
  if kind.shape ~= "junction" then
    part:insist(part.from ~= part.to, "both of its ends are at one place")
    part.branch = self.circuit:branch(part.from, part.to, kind.gain and kind.gain(part.params) or 1)
  end
  if kind.start then kind.start(part) end
  self.before[#self.before + 1], self.after[#self.after + 1] = kind.before and part, kind.after and part
  if kind.respond then
    local function mark() self.stale[part] = true end
    for name, key in pairs(part.keys) do
      if not kind.outputs[name] then setlistener(self:port(key), mark, false, 0) end
    end
    mark()
  end
end

---@param module string
---@param root Property
---@param specs table<string, PartSpec>
---@return Component
function network.new(module, root, specs)
  local title, names = module .. ".network", {}
  if type(specs) ~= "table" then error(title .. ": got " .. type(specs) .. ", want a table of parts by name") end
  for name, spec in pairs(specs) do
    if type(name) ~= "string" or type(spec) ~= "table" or not spec.kind or not spec.kind.name:find(module, 1, true) then
      error(("%s: %s is not a named part from the module %s"):format(title, tostring(name), module))
    end
    names[#names + 1] = name
  end
  local junctions, count = number_junctions(title, specs, names)
  local node = type(root) == "string" and props.getNode(root, true) or root --[[@as Node]]
  local definition, wiring, parts = { name = module, inputs = {}, outputs = {}, state = {}, update = update }, {}, {}
  for i, name in ipairs(names) do
    local spec = specs[name]
    parts[i] = setmetatable({
      name = name, kind = spec.kind, params = spec.params, keys = {},
      from = junctions[spec.from] or GROUND, to = junctions[spec.to or name] or GROUND,
    }, Part)
    add_ports(node, parts[i], spec, definition, wiring)
  end
  function definition.init(self)
    self.circuit, self.stale, self.before, self.after = solver.new(count), {}, {}, {}
    for _, part in ipairs(parts) do start(self, part) end
    self:wire(wiring)
    -- So that scripts which start after this one find the outputs right.
    setlistener("/sim/signals/fdm-initialized", function() update(self, 0) end)
  end
  return component.define(definition).new(node)
end

return network
