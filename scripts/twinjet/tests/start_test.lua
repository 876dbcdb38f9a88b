local cockpit = require "cockpit"

local function outcome()
  setprop("/controls/procedures/start", true)
  sim.run_until(function() return getprop("/systems/procedures/start") ~= "RUNNING" end, 120)
  return getprop("/systems/procedures/start")
end

describe("the start from cold and dark", function()
  before_each(function() sim.load("..") end)

  it("begins with nothing lit", function()
    sim.advance(1)
    assert.is_false(cockpit.powered "essential-bus" or cockpit.master_caution())
  end)

  it("ends with both engines running, the APU off and no caution", function()
    assert.equal("DONE", outcome())
    sim.advance(1)
    assert.is_true(cockpit.running(0) and cockpit.running(1) and cockpit.powered "galley")
    assert.is_false(getprop("/systems/apu/running") or cockpit.master_caution())
  end)

  it("is given up with a flat battery", function()
    setprop("/systems/electrical/battery/charge-norm", 0)
    assert.equal("ABORTED", outcome())
  end)

  it("is given up at an engine whose tank is dry", function()
    setprop("/consumables/fuel/tank[1]/level-gal_us", 0)
    assert.equal("ABORTED", outcome())
    assert.same({ true, false }, { cockpit.running(0), cockpit.running(1) })
  end)

  it("stops when it is called off", function()
    setprop("/controls/procedures/start", true)
    sim.advance(0.5)
    setprop("/controls/procedures/start", false)
    sim.advance(5)
    assert.equal("OFF", getprop("/systems/apu/state"))
  end)
end)
