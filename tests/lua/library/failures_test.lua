local actuator = require "actuator"
local bench = require "bench"
local failures = require "failures"

local function failed() return getprop("/sim/failures/jam/active") end

describe("a failure", function()
  local ram
  before_each(function() ram = actuator.new("/ram", { travel_sec = 1 }) end)

  it("is set and repaired by its property or its name", function()
    failures.add("jam", { ram })
    failures.add("runaway", { "/ram/command-norm", value = 1 })
    setprop("/sim/failures/jam/active", true)
    failures.set("runaway")
    sim.advance(1)
    assert.is_true(ram.outputs.stalled)
    failures.set("jam", false)
    failures.set("runaway", false)
    assert.same({ true, 0 }, { ram.inputs.serviceable, ram.inputs.command_norm })
  end)

  it("comes at its time, once, and a property can move that", function()
    failures.add("jam", { ram, at_sec = 50 })
    setprop("/sim/failures/jam/at-sec", 3)
    assert.near(3, sim.run_until(failed), 1e-9)
    failures.set("jam", false)
    bench.coarsely(60)
    assert.is_false(failed())
  end)

  it("comes on its condition", function()
    failures.add("jam", { ram:port "serviceable", when = function() return ram.state.position_norm >= 0.5 end })
    setprop("/ram/command-norm", 1)
    sim.advance(2)
    assert.near(0.5, ram.state.position_norm, 0.051)
  end)

  it("comes at random, its MTBF apart on average", function()
    local count = 0
    setlistener(failures.add("jam", { ram, mtbf_hr = 50 / 3600 }), function(active)
      if not active:getValue() then return end
      count = count + 1
      settimer(function() failures.set("jam", false) end, 0)
    end)
    bench.coarsely(20000)
    assert.near(20000 / 51.5, count, 3 * math.sqrt(400))
  end)

  it("refuses a senseless description", function()
    bench.refuses("mtbf_hr: got -1", function() failures.add("jam", { ram, mtbf_hr = -1 }) end)
    bench.refuses("/rma has no value to replace", function() failures.add("jam", { "/rma" }) end)
    failures.add("jam", { ram })
    bench.refuses("(did you mean jam?)", function() failures.set("jma") end)
  end)
end)
