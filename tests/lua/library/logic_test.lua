local T = require "datatype"
local bench = require "bench"
local fsm = require "fsm"
local logic = require "logic"

local function output() return getprop("/l/output") end

local function outputs_for(port, inputs, read)
  local got = {}
  for i, input in ipairs(inputs) do
    setprop("/l/" .. port, input)
    sim.step()
    got[i] = (read or output)()
  end
  return got
end

describe("logic", function()
  it("delays coming on, from the last break", function()
    logic.on_delay.new("/l", { delay_sec = 2 })
    setprop("/l/input", true)
    sim.advance(1.5)
    assert.same({ false }, outputs_for("input", { false }))
    setprop("/l/input", true)
    assert.near(2, sim.run_until(output), 1e-9)
  end)

  it("delays going off, but not in a pause", function()
    logic.off_delay.new("/l", { delay_sec = 0.5 })
    assert.same({ false, true }, outputs_for("input", { false, true }))
    setprop("/l/input", false)
    bench.assert_still_in_a_pause("/l")
    assert.near(0.5, sim.run_until(function() return not output() end), 1e-9)
  end)

  it("latches until it is reset", function()
    logic.latch.new("/l")
    assert.same({ false, true, true }, outputs_for("set", { false, true, false }))
    assert.same({ false }, outputs_for("reset", { true }))
    assert.same({ false }, outputs_for("set", { true }))
  end)

  it("marks each edge for one tick", function()
    logic.edge.new("/l")
    local function edge() return getprop("/l/rising") and "up" or getprop("/l/falling") and "down" or "" end
    assert.same({ "", "down", "", "up", "" }, outputs_for("input", { true, false, false, true, true }, edge))
  end)

  it("keeps its state between two levels", function()
    logic.hysteresis.new("/l", { low = 1, high = 3 })
    assert.same({ false, true, true, false }, outputs_for("input", { 2, 3, 2, 1 }))
    bench.refuses("low must be below high", function() logic.hysteresis.new("/m", { low = 1, high = 1 }) end)
  end)

  it("blinks with its duty cycle", function()
    logic.blinker.new("/l", { on_sec = 0.25, off_sec = 0.75 })
    local lit_sec = 0
    sim.always("count", function()
      lit_sec = lit_sec + (output() and getprop("/sim/time/delta-sec") or 0)
      return true
    end)
    sim.advance(20)
    assert.near(5, lit_sec, 0.01)
  end)
end)

describe("a state machine", function()
  local entries
  before_each(function()
    entries = 0
    fsm.define {
      name = "wiper",
      inputs = { on = T.BOOLEAN },
      outputs = { motor = T.BOOLEAN, speed = { T.Q, default = 1 } },
      states = {
        { "PARKED", { to = "WIPING", when = function(inputs) return inputs.on end } },
        { "WIPING", outputs = { motor = true, speed = 2 }, enter = function() entries = entries + 1 end,
          { to = "WAITING", after_sec = 0.33 } },
        { "WAITING",
          { to = "PARKED", when = function(inputs) return not inputs.on end }, { to = "WIPING", after_sec = 0.67 } },
      },
    }.new("/l")
  end)

  it("follows its guards, and keeps time through its timeouts", function()
    sim.advance(1)
    assert.equal("PARKED", getprop("/l/state"))
    setprop("/l/on", true)
    sim.advance(100.5)
    assert.same({ 101, false, 1 }, { entries, getprop("/l/motor"), getprop("/l/speed") })
    bench.assert_still_in_a_pause("/l")
  end)

  it("enters a state that is written to its enum", function()
    setprop("/l/state", "WIPING")
    sim.step()
    assert.same({ 1, true }, { entries, getprop("/l/motor") })
    bench.refuses("did you mean PARKED?", function() setprop("/l/state", "PARKD") end)
  end)

  it("refuses a senseless definition", function()
    local function define(state) return function() fsm.define { name = "m", states = { state } } end end
    bench.refuses("states has no OFF", define { "IDLE", { to = "OFF" } })
    bench.refuses("(did you mean after_sec?)", define { "IDLE", { to = "IDLE", aftersec = 1 } })
    bench.refuses("after_sec is 0 or more", define { "IDLE", { to = "IDLE", after_sec = -1 } })
    bench.refuses("outputs has no lamp", define { "IDLE", outputs = { lamp = true } })
    bench.refuses("does not start with its name", define {})
  end)
end)
