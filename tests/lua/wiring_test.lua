local T = require "datatype"
local component = require "component"
local refuses = require("helpers").refuses
local connect = component.connect

local function tick() sim.advance(1 / 60) end

local Add = component.define {
  name = "add", inputs = { x = T.Q }, outputs = { y = T.Q },
  update = function(self) self.outputs.y = self.inputs.x + 1 end,
}

local function part(root, inputs, outputs, update)
  return component.define { name = "part", inputs = inputs, outputs = outputs, update = update }.new(root)
end

describe("connect", function()
  it("settles a chain in one tick, whatever the order of creation, also through plain paths", function()
    local c, b, a = Add.new("/c"), Add.new("/b"), Add.new("/a")
    connect("/between", c:port "x")
    connect(c:port "y", "/result")
    connect(b:port "y", "/between")
    connect(a:port "y", b:port "x")
    connect("/start", a:port "x")
    setprop("/start", 10)
    tick()
    assert.equal(13, getprop("/result"))
  end)

  it("orders components that share a property under one root", function()
    local reader = part("/car", { y = T.Q }, { z = T.Q }, function(self) self.outputs.z = self.inputs.y end)
    Add.new("/car")
    tick()
    assert.equal(1, reader.outputs.z)
  end)

  it("takes a field of an output as a source", function()
    local add = Add.new("/add")
    part("/gps", nil, { at = T.VEC2 }, function(self) self.outputs.at = { 3, 4 } end)
    connect("/gps/at/y", add:port "x")
    tick()
    assert.equal(5, add.outputs.y)
  end)

  it("refuses unequal types, naming both ports and both types", function()
    local a, counter = Add.new("/a"), part("/counter", { n = T.N })
    refuses("cannot connect /a/y to /counter/n: the types differ: Q and N",
      function() connect(a:port "y", counter:port "n") end)
    refuses("neither has a type", function() connect("/p", "/q") end)
    refuses("the source comes first", function() connect(a:port "x", "/control") end)
  end)

  it("gives a plain path the port's type and default, and takes FlightGear's 1 and 0 there", function()
    local lamp = part("/lamp", { on = { T.BOOLEAN, default = true } })
    connect("/switch", lamp:port "on")
    assert.is_true(getprop("/switch"))
    setprop("/switch", 0)
    tick()
    assert.is_false(lamp.inputs.on)
    refuses('/switch: got "of", want BOOLEAN', function() setprop("/switch", "of") end)
  end)

  it("gives an input or a published path one source", function()
    local a, b, c = Add.new("/a"), Add.new("/b"), Add.new("/c")
    connect(a:port "y", c:port "x")
    connect(a:port "y", "/shown")
    refuses("/c/x is fed by /a/y, and takes one source", function() connect(b:port "y", c:port "x") end)
    refuses("/c/x: it is fed by /a/y", function() setprop("/c/x", 1) end)
    refuses("/shown is fed by /a/y, and cannot have a second writer", function() connect(b:port "y", "/shown") end)
  end)

  it("lists the sources of an input that allows several", function()
    local bus = part("/bus", { load = { T.Q, multiple = true } })
    assert.same({ 0 }, bus.inputs.load)
    for i = 1, 3 do connect("/load" .. i, bus:port "load") end
    setprop("/load1", 5)
    setprop("/load3", 7)
    tick()
    assert.same({ 5, 0, 7 }, bus.inputs.load)
    assert.equal(7, getprop("/bus/load[2]"))
    refuses("connected already", function() connect("/load1", bus:port "load") end)
  end)

  it("leaves a neighbour alone, and forgets sources that are removed", function()
    local bus = part("/bus", { load = { T.Q, multiple = true } })
    setprop("/bus/load[1]", "mine")
    for i = 1, 2 do
      setprop("/loads/amps", i, 5)
      connect(props.getNode("/loads"):getChild("amps", i), bus:port "load")
    end
    props.getNode("/loads"):remove()
    tick()
    assert.same({ { 0 }, "mine" }, { bus.inputs.load, getprop("/bus/load[1]") })
  end)

  it("frees a target as soon as its source is removed", function()
    for _ = 1, 2 do
      connect(Add.new("/a"):port "y", "/shown")
      props.getNode("/a"):remove()
    end
    props.declare("/list", T.dyn_vector(T.Q, 2), { 1 })
    refuses("the items of /list come and go", function() connect("/list/item", "/shown") end)
  end)
end)

describe("units", function()
  it("must agree, or be converted", function()
    local panel = part("/panel", { height_m = T.Q, at_m = T.VEC2, steps_m = T.N, supply_v = T.Q })
    local height = panel:port "height_m"
    refuses("the units differ: ft and m; give { convert = true }", function() connect("/altitude-ft", height) end)
    refuses("kt measures speed, and m measures length", function() connect("/speed-kt", height, { convert = true }) end)
    refuses("needs a unit at the end of both names", function() connect("/altitude", height, { convert = true }) end)
    refuses("only Q and lists of it", function() connect("/steps-ft", panel:port "steps_m", { convert = true }) end)
    refuses("amps measures current", function() connect("/bus/amps", panel:port "supply_v") end)

    connect("/bus/volts", panel:port "supply_v")
    connect("/altitude-ft", height, { convert = true })
    connect("/place-km", panel:port "at_m", { convert = true })
    setprop("/altitude-ft", 1000)
    setprop("/place-km", { 1, 2 })
    sim.advance(1)
    assert.near(304.8, panel.inputs.height_m, 1e-9)
    assert.same({ 1000, 2000 }, panel.inputs.at_m)
  end)

  it("hold for the items of a list, for aliases and for shared properties", function()
    part("/gps", nil, { at_m = T.VEC3, height_m = { T.Q, path = "height" } })
    local panel = part("/panel", { height_ft = T.Q })
    props.getNode("/named-ft", true):alias("/raw")
    refuses("the units differ: m and ft", function() connect("/gps/at-m/z", panel:port "height_ft") end)
    refuses("the units differ: m and ft", function() connect("/gps/height", "/named-ft") end)
    refuses("/gps/height is in m", function() part("/gps", { height_ft = { T.Q, path = "height" } }) end)
  end)

  it("keep a port's default when its source has no value yet", function()
    connect("/air-degc", part("/probe", { air_degk = { T.Q, default = 288.15 } }):port "air_degk", { convert = true })
    assert.near(15, getprop("/air-degc"), 1e-9)
  end)
end)

describe("a loop", function()
  it("is refused with its path, unless a link in it is delayed by a tick", function()
    local a, b = Add.new("/a"), Add.new("/b")
    connect(a:port "y", b:port "x")
    refuses("a loop: /a/x -> /a/y -> /b/x -> /b/y -> /a/x; only a link with { delay = true } may close one",
      function() connect(b:port "y", a:port "x") end)
    connect(b:port "y", a:port "x", { delay = true })
    for ticks = 1, 3 do
      tick()
      assert.equal(2 * ticks, b.outputs.y)
    end
  end)

  it("is refused when a new component would close it", function()
    props.declare("/late/y", T.Q)
    connect("/late/y", "/late/x")
    refuses("makes a loop", function() Add.new("/late") end)
  end)
end)

describe("packets", function()
  local Radio = T.packet(T.Z)

  local function receiver(root, options)
    local got = {}
    options[1] = Radio
    return part(root, { radio = options }, nil, function(self)
      for _, packet in ipairs(self.inputs.radio) do got[#got + 1] = packet.address .. packet.payload end
    end):port "radio", got
  end

  it("arrive once and in order, at every receiver, from every source", function()
    local now, got_now = receiver("/now", { multiple = true })
    local later, got_later = receiver("/later", {})
    local sender = part("/sender", nil, { radio = Radio }, function(self)
      if self.done then return end
      self.done = true
      for _, n in ipairs { 1, 1, 2 } do self.outputs.radio = { address = "a", payload = n } end
    end)
    connect(sender:port "radio", now)
    connect(sender:port "radio", later, { delay = true })
    connect("/outside", now)
    setprop("/outside", { "b", 0 })
    tick()
    assert.same({ { "b0", "a1", "a1", "a2" }, {} }, { got_now, got_later })
    sim.advance(1)
    assert.same({ { "b0", "a1", "a1", "a2" }, { "a1", "a1", "a2" } }, { got_now, got_later })
    assert.equal(2, getprop("/later/radio/payload"))
  end)

  it("still arrive through a delay after their sender is removed", function()
    local radio, got = receiver("/later", {})
    connect("/sender/radio", radio, { delay = true })
    setprop("/sender/radio", { "a", 1 })
    props.getNode("/sender"):remove()
    sim.advance(1)
    assert.same({ "a1" }, got)
  end)

  it("are refused at the sender's line when a queue is full, and then reach nobody", function()
    local roomy, got = receiver("/roomy", {})
    connect("/outside", roomy)
    connect("/outside", (receiver("/small", { queue = 1 })))
    setprop("/outside", { "a", 1 })
    refuses("1 are waiting for /small/radio, and its queue is full", function() setprop("/outside", { "a", 2 }) end)
    refuses("a packet is sent whole", function() setprop("/outside/payload", 3) end)
    tick()
    assert.same({ "a1" }, got)
  end)
end)
