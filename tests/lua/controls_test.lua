local refuses = require("helpers").refuses

local function flight(name) return getprop("/controls/flight", name) end
local function both(name)
  return { getprop("/controls/engines/engine", 0, name), getprop("/controls/engines/engine", 1, name) }
end

describe("the flight controls", function()
  it("step by a fixed amount, or through detents", function()
    props.globals:setValues("sim/flaps", { setting = { "0", "0.2", "1" } })
    controls.flapsDown(1)
    controls.wingSweep(2)
    controls.stepSpoilers(9)
    controls.stepSlats(true)
    controls.wingsDown(1)
    assert.same({ 0.2, 0.4, 1, 0.25, true },
      { flight "flaps", flight "wing-sweep", flight "spoilers", flight "slats", flight "wing-fold" })
    refuses("want a number", function() controls.flapsDown() end)
  end)

  it("trim at a steady rate", function()
    addcommand("axis", function()
      controls.elevatorTrimAxis()
      controls.aileronTrimAxis()
      controls.rudderTrimAxis()
    end)
    for _ = 1, 60 do sim.step(); fgcommand("axis", { setting = -1 }) end
    for _, axis in ipairs { "elevator", "aileron", "rudder" } do assert.near(-0.045, flight(axis .. "-trim"), 1e-9) end
  end)

  it("move the surface, or the autopilot's target when it flies", function()
    controls.incElevator(2, 100)
    controls.incAileron(-0.5, 1)
    props.globals:setValues("autopilot/locks",
      { altitude = "altitude-hold", heading = "dg-heading-hold", speed = "on" })
    controls.incElevator(-1, 100)
    controls.incAileron(1, -1)
    controls.incThrottle(1, 5)
    assert.same({ 1, -0.5 }, { flight "elevator", flight "aileron" })
    assert.same({ ["target-altitude-ft"] = 100, ["heading-bug-deg"] = 359, ["target-speed-kt"] = 5 },
      props.getNode("/autopilot/settings"):getValues())
    controls.centerFlightControls()
    assert.same({ 0, 0, 0 }, { flight "elevator", flight "aileron", flight "rudder" })
  end)
end)

describe("buttons", function()
  it("brake with the wheels on the ground, and with the speed brake in the air", function()
    controls.applyApplicableBrakes(1)
    assert.equal(1, flight "speedbrake")
    setprop("/gear/gear[2]/wow", true)
    controls.applyApplicableBrakes(0)
    controls.applyApplicableBrakes(1)
    sim.advance(1)
    assert.same({ 0, 1 }, { flight "speedbrake", getprop("/controls/gear/brake-left") })
    setprop("/gear/gear[2]/wow", false)
    controls.applyApplicableBrakes(0)
    sim.advance(1)
    assert.equal(0, getprop("/controls/gear/brake-left"))
  end)

  it("switch all lights, and leave the battery on", function()
    controls.toggleLights()
    assert.is_true(getprop("/controls/switches/nav-lights"))
    controls.toggleLights()
    assert.is_false(getprop("/controls/switches/nav-lights"))
    assert.is_true(getprop("/controls/electric/battery-switch"))
  end)

  it("toggle when pressed, and not when let go", function()
    for _, press in ipairs { controls.gearTogglePosition, controls.parkingBrakeToggle, controls.toggleNWS } do
      press(1)
      press(0)
    end
    controls.applyBrakes(1, 1)
    sim.advance(0.5)
    assert.same({ ["gear-down"] = true, ["brake-parking"] = true, ["nose-wheel-steering"] = true, ["brake-right"] = 1 },
      props.getNode("/controls/gear"):getValues())
    controls.gearToggle()
    assert.same({ false, false }, { getprop("/controls/gear/gear-down"), controls.applyParkingBrake(true) })
  end)

  it("work the chute, weapons, radio, autopilot and clock", function()
    setprop("/controls/autoflight/autopilot/engage", true)
    controls.deployChute(1)
    controls.trigger(true)
    controls.applyPickle(true)
    controls.weaponSelect(2)
    controls.ptt(2)
    controls.ptt(0)
    controls.autopilotDisconnect()
    controls.speedup(-1)
    assert.same({
      autoflight = { autopilot = { engage = false } }, flight = { ["drag-chute"] = 1 },
      armament = { trigger = true, pickle = true, selected = 2 },
      radios = { ["comm-radio-selected"] = 2, ["comm-ptt"] = 0 },
    }, props.getNode("/controls"):getValues())
    assert.same({ 0.5, "Time speed-up: 1/2x" }, { getprop("/sim/speed-up"), sim.commands()[1].args.label })
  end)
end)

describe("the engine controls", function()
  before_each(function()
    local idle = { starter = false, throttle = 0, magnetos = 0 }
    props.globals:setValues("controls/engines", { engine = { idle, idle } })
  end)

  it("reach the selected engines, but stop every starter", function()
    controls.selectEngine(1)
    controls.startEngine()
    controls.stepMagnetos(1)
    controls.incThrottle(0.25)
    assert.same({ { false, true }, { 0, 1 }, { 0, 0.25 } }, { both "starter", both "magnetos", both "throttle" })
    controls.startEngine(1, 0)
    assert.same({ true, true }, both "starter")
    controls.startEngine(0)
    assert.same({ false, false }, both "starter")
  end)

  local levers = { Throttle = "throttle", Mixture = "mixture", Propeller = "propeller-pitch", Condition = "condition" }
  for name, lever in pairs(levers) do
    it("move the " .. lever .. " by axis and by key", function()
      addcommand("axis", function() controls[name:lower() .. "Axis"]() end)
      controls.selectEngines(false)
      controls.selectAllEngines()
      fgcommand("axis", { setting = 0.5 })
      assert.same({ 0.25, 0.25 }, both(lever))
      sim.step()
      assert.near(0.25 + 0.33 / 60, controls["adj" .. name](1), 1e-9)
    end)
  end
end)
