local function running() return getprop("/engines/active-engine/running") end
local function gallons(tank) return getprop("/consumables/fuel/tank", tank, "level-gal_us") end
local function lit(name) return getprop("/instrumentation/annunciators/" .. name) end

local function turn_the_key()
  setprop("/controls/switches/starter", true)
  sim.advance(2)
  setprop("/controls/switches/starter", false)
  sim.advance(2)
end

before_each(function()
  sim.load("..")
  setprop("/controls/switches/master-bat", true)
  setprop("/controls/switches/magnetos", 3)
end)

describe("the engine", function()
  it("starts, idles, and puts the oil pressure light out", function()
    sim.advance(1)
    assert.is_true(lit "low-oil-pressure")
    turn_the_key()
    assert.equal(700, getprop("/engines/active-engine/rpm"))
    assert.is_false(lit "low-oil-pressure")
  end)

  for why, spoil in pairs {
    ["the magnetos off"] = function() setprop("/controls/switches/magnetos", 0) end,
    ["the mixture pulled"] = function() setprop("/controls/engines/current-engine/mixture", 0) end,
    ["the fuel off"] = function() setprop("/controls/fuel/selector", "OFF") end,
    ["a flat battery"] = function() setprop("/systems/electrical/battery-charge-norm", 0) end,
  } do
    it("does not start with " .. why, function()
      spoil()
      turn_the_key()
      assert.is_false(running())
    end)
  end

  it("dims the bus while it cranks", function()
    setprop("/controls/switches/starter", true)
    sim.advance(0.5)
    assert.is_true(getprop("/engines/active-engine/cranking"))
    assert.near(22, getprop("/systems/electrical/volts"), 0.5)
  end)

  it("keeps running when the electrics fail", function()
    turn_the_key()
    setprop("/controls/switches/master-bat", false)
    sim.advance(5)
    assert.is_true(running())
    assert.is_false(lit "low-voltage")
  end)
end)

describe("the fuel system, at full power,", function()
  before_each(function()
    turn_the_key()
    setprop("/controls/engines/current-engine/throttle", 1)
  end)

  it("draws evenly on BOTH", function()
    sim.advance(60)
    assert.near(21.4, gallons(0), 0.002)
    assert.near(gallons(0), gallons(1), 1e-9)
  end)

  it("warns, and then starves the engine, when the selected tank runs dry", function()
    setprop("/controls/fuel/selector", "LEFT")
    setprop("/consumables/fuel/tank[0]/level-gal_us", 1.6)
    assert.near(30, sim.run_until(function() return not running() end), 0.3)
    assert.is_true(lit "low-fuel")
    assert.near(21.5, gallons(1), 0.01)
  end)
end)

it("never burns fuel that is shut off, or lights a lamp on a dead bus", function()
  local before = gallons(0)
  sim.always("a tank that is not selected keeps its fuel", function()
    local last, selector = before, getprop("/controls/fuel/selector")
    before = gallons(0)
    return before == last or selector == "LEFT" or selector == "BOTH"
  end)
  sim.always("no light without power", function()
    local any_lit = lit "low-voltage" or getprop("/systems/lights/beacon/output")
    return getprop("/systems/electrical/volts") > 18 or not any_lit
  end)
  sim.explore {
    inputs = {
      ["/controls/fuel/selector"] = { "OFF", "LEFT", "BOTH", "RIGHT" },
      ["/controls/switches/starter"] = { true, false },
      ["/controls/switches/master-bat"] = { true, false },
      ["/controls/lighting/beacon"] = { true, false },
    },
    runs = 10, steps = 20, waits = { 0.1, 1.5 },
  }
end)
