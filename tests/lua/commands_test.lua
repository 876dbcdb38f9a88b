local T = require "datatype"
local refuses = require("helpers").refuses

local function after(command, start, args)
  setprop("/x", start)
  args.property = "/x"
  assert.is_true(fgcommand("property-" .. command, args))
  return getprop("/x")
end

describe("a property command", function()
  it("snaps and wraps as FlightGear does", function()
    assert.equal(18, after("adjust", 10, { step = 8, min = 0, max = 100, resolution = 5 }))
    assert.equal(16, after("adjust", 10, { step = 8, min = 1, max = 100, resolution = 5, wrap = true }))
    assert.equal(95, after("adjust", 0, { step = -7.5, min = 0, max = 100, resolution = 5, wrap = true }))
    assert.equal(14, after("adjust", 90, { step = 20, min = 0, max = 100, resolution = 7, wrap = true }))
    assert.equal(-2.75, after("adjust", -3.25, { step = 0.5, mask = "decimal" }))
    assert.equal(-0.25, after("scale", 0, { setting = -0.5, power = 2.5 }))
    assert.near(4.5, after("randomize", 0, { min = 4, max = 5 }), 0.5)
  end)

  it("copes with an empty range and a long step back", function()
    assert.equal(2, after("adjust", 3, { step = 1, min = 2, max = 2, wrap = true }))
    assert.equal(2, after("cycle", 1, { value = { 1, 2, 3 }, offset = -5 }))
  end)

  it("blames the calling line for a refused write, and leaves no half swap", function()
    props.declare("/lever", T.enum { "UP", "DOWN" }, "DOWN")
    setprop("/word", "SIDEWAYS")
    refuses("SIDEWAYS", function() fgcommand("property-assign", { property = "/lever", value = "SIDEWAYS" }) end)
    refuses("SIDEWAYS", function() fgcommand("property-swap", { property = { "/word", "/lever" } }) end)
    assert.equal("SIDEWAYS", getprop("/word"))
    fgcommand("property-cycle", { property = "/lever", value = { "UP", "DOWN" } })
    assert.equal("UP", getprop("/lever"))
  end)

  it("names a missing argument", function()
    refuses("no path in the argument property", function() fgcommand("property-toggle") end)
    refuses("got no value", function() fgcommand("property-assign", { property = "/x" }) end)
    refuses("a node or a table", function() fgcommand("null", 1) end)
    refuses("built-in", function() addcommand("null", print) end)
  end)
end)

describe("cmdarg", function()
  it("is a listener's node again after a command", function()
    local seen
    addcommand("inner", function() end)
    setlistener("/switch", function() fgcommand("inner"); seen = cmdarg() end)
    setprop("/switch", true)
    assert.equal(props.getNode("/switch"), seen)
  end)
end)

describe("sim.commands", function()
  it("lists messages and commands, as they were when sent", function()
    local args = props.Node.new { view = 1 }
    gui.popupTip("tip", 2, nil, { x = 5 })
    screen.log.write("dot")
    screen.log:write("colon")
    fgcommand("view-cycle", args)
    args:setValue("view", 2)
    fgcommand("null")
    assert.same({
      { name = "show-message", args = { label = "tip", delay = 2, x = 5 } },
      { name = "show-message", args = { label = "dot" } },
      { name = "show-message", args = { label = "colon" } },
      { name = "view-cycle", args = { view = 1 } },
      { name = "null", args = {} },
    }, sim.commands())
  end)
end)
