local T = require "datatype"
local refuses = require("helpers").refuses

describe("sim", function()
  it("leaves a mark", function() setprop("/mark", 1); string.mark = 1 end) -- luacheck: ignore 142
  it("sees no mark", function() assert.is_nil(getprop("/mark") or rawget(string, "mark")) end)

  it("steps by ticks, and waits for a condition", function()
    sim.step(30)
    interpolate("/door", 1, 2)
    assert.equal(1, sim.run_until(function() return getnum("/door", 0) >= 0.5 end, 5))
    assert.equal(1.5, getprop("/sim/time/elapsed-sec"))
    refuses("returned 0, which is true in Lua", function() sim.run_until(function() return 0 end) end)
  end)

  it("checks sim.always after every tick", function()
    sim.always("no blip", function() return not getbool("/blip") end)
    settimer(function() setprop("/blip", true); settimer(function() setprop("/blip", false) end, 0) end, 1)
    refuses("broke at 1.000 s", function() sim.advance(2) end)
  end)

  it("gives FlightGear's reset signals, also to a spy", function()
    local log, started = {}, spy.new()
    setlistener("/sim/signals/reinit", function(node) log[#log + 1] = node:getValue() end)
    setlistener("/sim/signals/fdm-initialized", started)
    sim.reinit()
    assert.same({ true, false }, log)
    assert.spy(started).was.called(1)
  end)

  it("fills in a parked aircraft, then the XML, then props", function()
    sim.load("../../scripts/trainer", {
      flightgear = true, props = { ["/controls/switches/master-bat"] = 1, ["/velocities/airspeed-kt"] = 5 },
    })
    assert.is_true(getprop("/gear/gear[2]/wow"))
    assert.same({ 0, 0 }, { getprop("/engines/engine/n1"), getprop("/engines/engine[1]/rpm") })
    assert.same({ true, 5 }, { getprop("/controls/switches/master-bat"), getprop("/velocities/airspeed-kt") })
    assert.equal(0, getprop("/sim/time/elapsed-sec"))
    refuses("(did you mean props?)", function() sim.load { prop = {} } end)
  end)

  it("lets announced errors and refusals pass, and the test go on", function()
    props.declare("/count", T.N)
    sim.expect_error("want N %(0")
    sim.expect_error("on purpose")
    assert.is_false(setprop("/count", -1))
    settimer(function() error("on purpose") end, 1)
    sim.advance(2)
  end)

  it("explores from a fresh host each time, and leaves this one alone", function()
    local writes = 0
    setlistener("/switch", function() writes = writes + 1 end)
    sim.always("few writes", function() return writes <= 5 end)
    sim.explore { inputs = { ["/switch"] = { true, false } }, steps = 5, runs = 20 }
    assert.same({ 0, 0 }, { writes, getprop("/sim/time/elapsed-sec") })
  end)

  it("counts an announced error in any run, and refuses an input that nothing uses", function()
    setlistener("/boom", function() error("kaboom") end)
    sim.expect_error("kaboom")
    sim.explore { inputs = { ["/boom"] = { 1 } }, runs = 2, waits = { 0.1 } }
    refuses("no property /bom (did you mean /boom?), and no run read it", function()
      sim.explore { inputs = { ["/bom"] = { 1 } }, runs = 2, waits = { 0.1 } }
    end)
  end)

  it("requires a file again once package.loaded forgets it, and follows package.path", function()
    require "busted.runner"()
    local helpers = require "helpers"
    assert.equal(helpers, package.loaded.helpers)
    package.loaded.helpers = nil
    assert.is_not.equal(helpers, require "helpers")
    package.path = "./library/?.lua;" .. package.path
    assert.is_function(require("bench").coarsely)
  end)

  it("finds an error in a listener by exploring", function()
    setlistener("/b", function() assert(not getbool("/a"), "both") end)
    refuses("both", function() sim.explore { inputs = { ["/a"] = { true }, ["/b"] = { true } } } end)
  end)
end)
