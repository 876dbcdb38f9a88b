local function flaps() return getprop("/surface-positions/flap-pos-norm") end

before_each(function()
  sim.load("..")
  setprop("/controls/switches/master-bat", true)
end)

describe("the flaps", function()
  it("run out in nine seconds, and draw current only meanwhile", function()
    setprop("/controls/flight/flaps", 1)
    sim.advance(4.5)
    assert.near(0.5, flaps(), 0.001)
    assert.near(5, getprop("/systems/electrical/flaps/amps"), 0.2)
    sim.advance(5)
    assert.same({ 1, 0 }, { flaps(), getprop("/systems/electrical/flaps/amps") })
  end)

  it("stop where they are when their breaker is pulled", function()
    setprop("/controls/flight/flaps", 1)
    sim.advance(3)
    setprop("/controls/circuit-breakers/flaps", false)
    sim.advance(10)
    assert.near(1 / 3, flaps(), 0.001)
  end)
end)

describe("the lights", function()
  it("flash the beacon 50 times a minute, and the strobes 40", function()
    local flashes = { beacon = 0, strobe = 0 }
    for name in pairs(flashes) do
      setprop("/controls/lighting/" .. name, true)
      setlistener("/systems/lights/" .. name .. "/output", function(lamp)
        if lamp:getValue() then flashes[name] = flashes[name] + 1 end
      end, false, 0)
    end
    sim.advance(59.9)
    assert.same({ beacon = 50, strobe = 40 }, flashes)
  end)

  it("pop their breaker on a short, and leave the rest of the bus alive", function()
    setprop("/controls/lighting/nav-lights", true)
    setprop("/systems/electrical/nav-lights/shorted", true)
    sim.advance(1)
    assert.is_false(getprop("/controls/circuit-breakers/navlt"))
    assert.near(24, getprop("/systems/electrical/volts"), 0.1)
  end)
end)
