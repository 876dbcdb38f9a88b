local refuses = require("helpers").refuses

local function at(lat, lon, alt) return geo.Coord.new():set_latlon(lat, lon, alt) end
local DEGREE_M = geo.ERAD * math.pi / 180

describe("a geo.Coord", function()
  it("comes back from xyz, also at the poles", function()
    for lat = -90, 90, 15 do
      local back = geo.Coord.new():set_xyz(unpack(at(lat, -120, 9000):xyz()))
      assert.near(lat, back:lat(), 1e-9)
      assert.near(-120, back:lon(), 1e-9)
      assert.near(9000, back:alt(), 1e-6)
    end
    assert.near(6356752.314, at(90, 0):z(), 1e-3)
  end)

  it("arrives where course and distance say, also over a pole", function()
    for _, to in ipairs { at(40, -74), at(-34, 151), at(80, -171), at(47.00001, 9) } do
      local from = at(47, 9)
      assert.near(0, from:apply_course_distance(from:course_to(to), from:distance_to(to)):distance_to(to), 1e-6)
    end
  end)

  it("measures on the sphere", function()
    assert.near(DEGREE_M, at(0, 179.5):distance_to(at(0, -179.5)), 1e-6)
    assert.near(2 * DEGREE_M, at(2, 50):greatcircle_distance_to(at(0, 0), at(0, 10)), 1e-6)
    assert.near(DEGREE_M, at(1, 0):greatcircle_distance_to(at(0, 0), at(0, 0)), 1e-6)
    assert.near(500, at(5, 5):direct_distance_to(at(5, 5, 500)), 1e-6)
    assert.equal(0, at(0, 0, -10):horizon())
  end)

  it("changes one number at a time, and not in its copy", function()
    local point = at(1, 2, 3)
    local copy = geo.Coord.new(point):set_lat(4):set_lon(5):set_alt(6)
    assert.same({ { 1, 2, 3 }, { 4, 5, 6 } }, { point:latlon(), copy:latlon() })
    point:set_x(7):set_y(8):set_z(9)
    assert.same({ 7, 8, 9 }, { point:x(), point:y(), point:z() })
  end)

  it("says what is missing", function()
    refuses("no position yet", function() geo.Coord.new():lat() end)
    refuses("got nil, want a number", function() at(1) end)
    refuses("want a geo.Coord", function() at(1, 2):course_to(3) end)
  end)
end)

describe("geo", function()
  it("normalises angles", function()
    assert.same({ 330, 180, -170 }, { geo.normdeg(-30), geo.normdeg180(-180), geo.normdeg180(190) })
  end)

  it("finds the aircraft and the viewer", function()
    props.globals:setValues("position", { ["latitude-deg"] = 1, ["longitude-deg"] = 2, ["altitude-ft"] = 1000 })
    setprop("/sim/current-view/viewer-x-m", 6378237)
    assert.same({ 1, 2, 304.8 }, geo.aircraft_position():latlon())
    assert.near(100, geo.viewer_position():alt(), 1e-6)
  end)

  it("names tiles as FlightGear does", function()
    assert.equal("w122n37", geo.format(37.6, -122.3))
    assert.equal("w130n30/w123n37/942050.stg", geo.tile_path(37.6, -122.3))
    assert.equal("e150s40/e151s34/5426688.stg", geo.tile_path(-33.9, 151.2))
    assert.equal("w010n70/w001n70/2942993.stg", geo.tile_path(70.3, -0.5))
    assert.same({ 2960608, 2730888, 3442434 },
      { geo.tile_index(89.5, 10), geo.tile_index(84.2, -13.3), geo.tile_index(-62, 30.7) })
  end)
end)
