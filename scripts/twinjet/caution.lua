-- The caution lights. Each new one also lights the master caution, until the crew resets it.
local T = require "datatype"
local component = require "component"
local sides = require "sides"

local POWERED = "/systems/electrical/instruments/powered"

local master = component.define {
  name = "master caution",
  inputs = { cautions = { T.BOOLEAN, multiple = true }, reset = T.BOOLEAN, powered = T.BOOLEAN },
  outputs = { lit = T.BOOLEAN },
  init = function(self)
    self.known = {}
    setlistener("/sim/signals/fdm-initialized", function()
      if getbool("/sim/signals/late-start") then self.known = self.inputs.cautions end -- The crew has seen these.
    end)
  end,
  update = function(self)
    local cautions, any, new = self.inputs.cautions, false, false
    for i = 1, #cautions do any, new = any or cautions[i], new or cautions[i] and not self.known[i] end
    self.known = cautions
    self.outputs.lit = self.inputs.powered and any and (new or self.outputs.lit and not self.inputs.reset)
  end,
}.new("/instrumentation/master-caution"):wire { reset = "/controls/caution/reset", powered = POWERED }

local Caution = component.define {
  name = "caution light",
  inputs = { healthy = T.BOOLEAN, powered = T.BOOLEAN },
  outputs = { lit = T.BOOLEAN },
  update = function(self) self.outputs.lit = self.inputs.powered and not self.inputs.healthy end,
}

---@param name string
---@param healthy string
local function caution(name, healthy)
  Caution.new("/instrumentation/cautions/" .. name):wire {
    healthy = healthy, powered = POWERED, lit = master:port "cautions",
  }
end

for _, side in ipairs(sides) do
  local name = side.name
  caution(name .. "-generator", "/systems/electrical/" .. name .. "-generator/online")
  caution(name .. "-fuel-pressure", "/systems/fuel/" .. name .. "-manifold/pressurized")
  caution(name .. "-hydraulics", "/systems/hydraulic[" .. side.index .. "]/line/pressurized")
end
