local function recorder()
  local log = {}
  return log, function(name) return function() log[#log + 1] = name end end
end

describe("timers", function()
  it("fire by due time, then by creation, within one tick", function()
    local log, note = recorder()
    settimer(note "late", 0.015)
    settimer(note "first", 0.01)
    settimer(note "second", 0.01)
    sim.advance(1 / 60)
    assert.same({ "first", "second", "late" }, log)
  end)

  it("wait for the next tick when set during one", function()
    local ticks = 0
    local function again() ticks = ticks + 1; settimer(again, 0) end
    settimer(again, 0)
    sim.advance(1)
    assert.equal(60, ticks)
  end)

  it("fire at most once a tick, and never catch up", function()
    local log, note = recorder()
    local timer = maketimer(1, note "fired")
    timer.simulatedTime = true
    timer:start()
    setprop("/sim/speed-up", 600)
    sim.advance(1 / 60)
    setprop("/sim/speed-up", 1)
    sim.advance(0.5)
    assert.is_true(#log <= 2)
  end)

  it("name the nearest field for a misspelled one", function()
    assert.error_matches(function() return maketimer(1, print).isRuning end, "did you mean isRunning")
  end)
end)

describe("a pause", function()
  it("stops simulated timers and interpolations, but not real-time timers", function()
    local log, note = recorder()
    settimer(note "simulated", 1)
    settimer(note "real", 1, true)
    setprop("/door", 0)
    interpolate("/door", 1, 1)
    setprop("/sim/freeze/master", true)
    sim.advance(2)
    assert.same({ "real" }, log)
    assert.same({ 0, 0, 0 }, { getprop("/door"), getprop("/sim/time/elapsed-sec"), getprop("/sim/time/delta-sec") })
    assert.equal(1 / 60, getprop("/sim/time/delta-realtime-sec"))

    setprop("/sim/freeze/master", false)
    sim.advance(1)
    assert.same({ "real", "simulated" }, log)
    assert.equal(1, getprop("/door"))
  end)
end)

describe("a speed-up", function()
  it("lengthens each tick", function()
    setprop("/sim/speed-up", 4)
    sim.advance(1)
    assert.equal(4, getprop("/sim/time/elapsed-sec"))
    assert.equal(4 / 60, getprop("/sim/time/delta-sec"))
  end)
end)
