local function switch(name, on) setprop("/controls/switches/" .. name, on) end
local function bus_volts() return getprop("/systems/electrical/volts") end
local function output(name) return getprop("/systems/electrical/outputs/" .. name) end
local function charge() return getprop("/systems/electrical/battery-charge-norm") end

local function run_the_engine()
  setprop("/engines/active-engine/rpm", 2300)
  switch("master-alt", true)
end

describe("the electrical system", function()
  before_each(function() sim.load("..") end)

  it("starts cold and dark", function()
    sim.advance(1)
    assert.equal(0, bus_volts())
    assert.equal(0, output("turn-coordinator"))
    assert.equal(1, charge())
  end)

  it("runs on the alternator alone, and leaves the battery as it is", function()
    setprop("/systems/electrical/battery-charge-norm", 0.5)
    run_the_engine()
    sim.advance(10)
    assert.near(28, bus_volts(), 0.1)
    assert.equal(0.5, charge())
  end)

  describe("with the battery on", function()
    before_each(function() switch("master-bat", true) end)

    it("feeds the main bus from the battery when the engine is stopped", function()
      sim.advance(2)
      assert.near(24, bus_volts(), 0.1)
    end)

    it("feeds the main bus from the alternator when the engine runs", function()
      run_the_engine()
      sim.advance(1)
      assert.near(28, bus_volts(), 0.1)
    end)

    it("stays on the battery when the engine barely turns", function()
      run_the_engine()
      setprop("/engines/active-engine/rpm", 400)
      sim.advance(1)
      assert.near(24, bus_volts(), 0.1)
      assert.is_true(getprop("/systems/electrical/amps") < 0)
    end)

    it("loses as much charge as the ammeter shows", function()
      setprop("/controls/lighting/landing-lights", true)
      sim.advance(36)
      local amp_hours = -getprop("/systems/electrical/amps") * 36 / 3600
      assert.near(amp_hours, (1 - charge()) * 13, amp_hours / 100)
    end)

    it("goes dark when the lights are left on", function()
      setprop("/controls/lighting/landing-lights", true)
      setprop("/controls/lighting/taxi-light", true)
      setprop("/sim/speed-up", 600)
      sim.advance(12)
      assert.near(0, bus_volts(), 0.1)
    end)

    it("charges the battery until it is full, and no further", function()
      setprop("/systems/electrical/battery-charge-norm", 0.99)
      run_the_engine()
      sim.advance(1)
      assert.equal(7, getprop("/systems/electrical/amps"))
      sim.advance(90)
      assert.equal(1, charge())
      assert.equal(0, getprop("/systems/electrical/amps"))
    end)

    it("holds its charge in a pause", function()
      setprop("/sim/freeze/master", true)
      sim.advance(10)
      assert.equal(1, charge())
    end)

    it("powers the radios only through the avionics switch", function()
      sim.advance(1)
      assert.equal(0, output("comm"))
      switch("master-avionics", true)
      sim.advance(1)
      assert.near(bus_volts(), getprop("/systems/electrical/avionics-volts"), 0.02)
      assert.near(bus_volts(), output("comm"), 0.02)
    end)

    it("cuts only the loads behind a pulled breaker", function()
      setprop("/controls/lighting/beacon", true)
      setprop("/controls/lighting/strobe", true)
      setprop("/controls/circuit-breakers/bcnlt", false)
      sim.advance(1)
      assert.equal(0, output("beacon"))
      assert.near(bus_volts(), output("strobe"), 0.02)
    end)

    it("cuts everything when the master breaker is pulled", function()
      run_the_engine()
      setprop("/controls/circuit-breakers/master", false)
      sim.advance(1)
      assert.equal(0, bus_volts())
    end)
  end)
end)
