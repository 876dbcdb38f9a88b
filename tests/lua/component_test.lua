local T = require "datatype"
local component = require "component"
local refuses = require("helpers").refuses

local function tick() sim.advance(1 / 60) end

local Pump = component.define {
  name = "pump",
  params = { max_psi = { T.Q, default = 3000, above = 0 }, label = "main", spare = { T.N, optional = true } },
  inputs = { volts = T.Q, switch = { T.BOOLEAN, default = true } },
  outputs = { pressure_psi = T.Q },
  state = { running_sec = { T.Q, path = "meter/time-sec" } },
  update = function(self, dt)
    local on = self.inputs.switch and self.inputs.volts > 20
    self.outputs.pressure_psi = on and self.params.max_psi or 0
    if on then self.state.running_sec = self.state.running_sec + dt end
  end,
}

describe("a component", function()
  it("keeps its ports under its root, and reads unconnected inputs there", function()
    Pump.new("/pump", { max_psi = 100 })
    setprop("/pump/volts", 28)
    setprop("/pump/meter/time-sec", 10)
    sim.advance(1)
    assert.equal(100, getprop("/pump/pressure-psi"))
    assert.near(11, getprop("/pump/meter/time-sec"), 1e-9)
  end)

  it("runs under several vehicles without their touching each other", function()
    for i = 0, 2 do Pump.new(("/vehicles[%d]"):format(i), { max_psi = i + 1 }) end
    setprop("/vehicles[1]/volts", 28)
    setprop("/vehicles[2]/volts", 28)
    tick()
    for i, psi in ipairs { 0, 2, 3 } do assert.equal(psi, getprop("/vehicles", i - 1, "pressure-psi")) end
  end)

  it("runs init once, and update at its own rate with the time between", function()
    local inits, steps = 0, {}
    component.define {
      name = "slow", rate = 10,
      init = function() inits = inits + 1 end,
      update = function(_, dt) steps[#steps + 1] = dt end,
    }.new("/slow")
    sim.advance(100)
    assert.same({ 1, 1000 }, { inits, #steps })
    for _, dt in ipairs(steps) do assert.near(0.1, dt, 1e-12) end
  end)

  it("gets a dt of 0 in a pause", function()
    local pump = Pump.new("/pump")
    setprop("/sim/freeze/master", true)
    setprop("/pump/volts", 28)
    sim.advance(1)
    assert.same({ 3000, 0 }, { pump.outputs.pressure_psi, pump.state.running_sec })
  end)

  it("ends with its root, and frees what it fed", function()
    component.connect(Pump.new("/gone/pump"):port "pressure_psi", "/gauge")
    props.getNode("/gone"):remove()
    tick()
    assert.is_true(setprop("/gauge", 1))
  end)

  it("leaves nothing behind if init fails", function()
    local Broken = component.define { name = "b", outputs = { volts = T.Z } }
    function Broken.init() Pump.new("/place/pump"); error("no good") end
    refuses("no good", function() Broken.new("/place") end)
    assert.is_true(setprop("/place/volts", 0.5) and setprop("/place/pump/pressure-psi", 1))
  end)

  it("writes what update changes inside a compound port", function()
    local Mover = component.define { name = "mover", state = { at = T.VEC2 } }
    function Mover:update()
      self.state.at[1] = self.state.at[1] + 1
      self.state.at[2] = self.state.at[1] * 10
    end
    Mover.new("/mover")
    sim.advance(2 / 60)
    assert.same({ 2, 20 }, getprop("/mover/at"))
  end)

  it("keeps the first default of a property that it shares", function()
    component.define { name = "tank", state = { level = { T.Q, default = 50 } } }.new("/tank")
    component.define { name = "gauge", inputs = { level = { T.Q, default = 0 } } }.new("/tank")
    assert.equal(50, getprop("/tank/level"))
  end)

  it("has parameters of its own, in their checked form", function()
    local Curve = component.define {
      name = "curve", params = { points = { 1, 2 }, limit = T.struct("Limit", { { "high", T.Q } }) },
    }
    Curve.new("/a", { limit = { 4 } }).params.points[1] = 99
    local params = Curve.new("/b", { limit = { 5 } }).params
    assert.same({ 1, 5 }, { params.points[1], params.limit.high })
  end)

  it("refuses wrong values and unknown names at their line", function()
    local pump = Pump.new("/pump")
    refuses('/pump/pressure-psi: got "high", want Q', function() pump.outputs.pressure_psi = "high" end)
    refuses("/pump/pressure-psi: got nothing, want Q", function() pump.outputs.pressure_psi = nil end)
    refuses("/pump/pressure-psi: got NaN", function() pump.outputs.pressure_psi = 0 / 0 end)
    refuses('pump at /pump has no output "presure_psi" (did you mean pressure_psi?)',
      function() pump.outputs.presure_psi = 1 end)
    refuses('has no input "volt" (did you mean volts?)', function() return pump.inputs.volt end)
    refuses('has no output "volts": it is in self.inputs', function() return pump.outputs.volts end)
    refuses("is an input of pump at /pump, which cannot write it", function() pump.inputs.volts = 1 end)
    refuses("cannot replace self.outputs", function() pump.outputs = {} end)
    refuses('has no port "swich" (did you mean switch?)', function() pump:port "swich" end)
    refuses('has no parameter "maxpsi" (did you mean max_psi?)', function() return pump.params.maxpsi end)
    assert.is_nil(pump.params.spare)
  end)

  it("guards its inputs in the same way during an update", function()
    local checked
    component.define { name = "c", inputs = { volts = T.Q }, update = function(self)
      refuses('has no input "volt" (did you mean volts?)', function() return self.inputs.volt end)
      refuses("which cannot write it", function() self.inputs.volts = 1 end)
      checked = true
    end }.new("/c")
    tick()
    assert.is_true(checked)
  end)

  it("is the only writer of its outputs", function()
    local pump, other = Pump.new("/pump"), Pump.new("/other")
    local owned = "is an output of pump at /pump, and cannot have a second writer"
    refuses(owned, function() setprop("/pump/pressure-psi", 1) end)
    refuses(owned, function() Pump.new("/pump") end)
    refuses(owned, function() component.connect(other:port "pressure_psi", pump:port "pressure_psi") end)
    local meddled
    setlistener(pump:port "pressure_psi", function(node) meddled = pcall(node.setValue, node, 1) end)
    tick()
    assert.is_false(meddled)
  end)

  it("refuses senseless parameters", function()
    refuses("pump.new: params.max_psi: got 0, want more than 0", function() Pump.new("/p", { max_psi = 0 }) end)
    refuses("params.max_psi: got NaN, want a finite number", function() Pump.new("/p", { max_psi = 0 / 0 }) end)
    refuses("params.label: got 1, want a string", function() Pump.new("/p", { label = 1 }) end)
    refuses("(did you mean max_psi?)", function() Pump.new("/p", { max_pis = 1 }) end)
    refuses("call it with a dot", function() Pump:new("/p") end)
  end)

  it("takes any parameters if it lists none", function()
    assert.equal(1, component.define { name = "free" }.new("/free", { anything = 1 }).params.anything)
  end)
end)

describe("a definition", function()
  for message, definition in pairs {
    ["needs a name"] = {},
    ["(did you mean update?)"] = { name = "c", udpate = print },
    ["inputs.a: got 5, want a type"] = { name = "c", inputs = { a = 5 } },
    ["inputs: got an entry without a name"] = { name = "c", inputs = { "a" } },
    ["(did you mean default?)"] = { name = "c", inputs = { a = { T.Q, defualt = 1 } } },
    ["c: input a: default: got -1"] = { name = "c", inputs = { a = { T.N, default = -1 } } },
    ["want one below the component's root"] = { name = "c", inputs = { a = { T.Q, path = "/a" } } },
    ["another port has the same name"] = { name = "c", inputs = { a = T.Q }, outputs = { a = T.Q } },
    ["only an input can be required"] = { name = "c", outputs = { a = { T.Q, required = true } } },
    ["rate: got -1"] = { name = "c", rate = -1 },
  } do
    it("is refused with: " .. message, function() refuses(message, function() component.define(definition) end) end)
  end
end)
