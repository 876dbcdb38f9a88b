local cockpit = require "cockpit"

local function legs(property)
  local values = {}
  for leg = 0, 2 do values[leg + 1] = getprop("/gear/gear", leg, property) end
  return values
end

local function move_the_lever(position)
  setprop("/controls/gear/lever", position)
  sim.advance(9)
end

describe("the landing gear", function()
  before_each(cockpit.load_running)

  it("stays down on the ground", function()
    move_the_lever "UP"
    assert.same({ true, true, true }, legs "locks/downlocked")
  end)

  it("never retracts on the ground", function()
    local before = getprop("/gear/gear[1]/position-norm")
    sim.always("the gear never retracts on the ground", function()
      local last = before
      before = getprop("/gear/gear[1]/position-norm")
      return before >= last or not getprop("/gear/wow")
    end)
    sim.explore {
      inputs = {
        ["/controls/gear/lever"] = { "UP", "DOWN" },
        ["/gear/wow"] = { true, false },
        ["/controls/gear/gravity-drop"] = { true, false },
      },
      runs = 10, steps = 20, waits = { 0.1, 1 },
    }
  end)

  describe("raised in flight", function()
    before_each(function()
      setprop("/gear/wow", false)
      move_the_lever "UP"
    end)

    it("locks up, and comes down again", function()
      assert.same({ true, true, true }, legs "locks/uplocked")
      move_the_lever "DOWN"
      assert.same({ true, true, true }, legs "locks/downlocked")
    end)

    it("hangs on its uplocks without pressure, until the gravity drop", function()
      cockpit.fail "left-hydraulic-leak"
      sim.run_until(function() return cockpit.pressure_psi(0) < 500 end, 90)
      move_the_lever "DOWN"
      assert.same({ 0, 0, 0 }, legs "position-norm")
      setprop("/controls/gear/gravity-drop", true)
      sim.advance(9)
      assert.same({ true, true, true }, legs "locks/downlocked")
    end)
  end)
end)
