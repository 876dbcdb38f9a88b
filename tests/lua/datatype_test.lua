local T = require "datatype"
local refuses = require("helpers").refuses

local Fix = T.struct("Fix", { { "position", T.VEC2 }, { "satellites", T.N } })

describe("a datatype", function()
  it("equals one of the same structure", function()
    assert.is_true(T.vector(T.DOUBLE, 3) == T.vector(T.Q, 3))
    assert.is_true(T.from_json(T.to_json(Fix)) == Fix)
    assert.is_false(T.N == T.Z)
    assert.is_false(T.enum { "A" } == T.enum("Named", { "A" }))
  end)

  it("prints itself and its values", function()
    assert.equal("packet(matrix(C, 1, 2))", tostring(T.packet(T.matrix(T.C, 1, 2))))
    assert.equal("Fix {position: (1, 2.5), satellites: 7}", Fix:format { position = { 1, 2.5 }, satellites = 7 })
    assert.equal("[1.5-2i, 0+1e-09i]", T.vector(T.C, 2):format { { 1.5, -2 }, { 0, 1e-9 } })
  end)

  it("carries nested values through JSON and binary", function()
    local Report = T.packet(T.struct("Report", {
      { "fixes", T.dyn_vector(Fix, 4) }, { "none", T.EMPTY }, { "beats", T.dyn_vector(T.EMPTY, 2) },
      { "on", T.BOOLEAN },
    }))
    local fix = { position = { 1, 2 }, satellites = 3 }
    local value = { address = "tower", payload = { fixes = { fix }, beats = { T.null }, on = false } }
    assert.equal('["tower",[[[[1,2],3]],null,[null],false]]', Report:to_json(value))
    assert.same(value, Report:from_json(Report:to_json(value)))
    assert.same(value, Report:from_binary(Report:to_binary(value)))
    assert.equal("\0\0\1\2", T.Z:to_binary(258))
  end)

  it("says where a value does not fit, counting from 1", function()
    local Track = T.struct("Track", { { "fix", Fix }, { "points", T.dyn_vector(T.VEC2, 3) } })
    local good, loop = { { 0, 0 }, 1 }, {}
    loop[1] = loop
    assert.is_true(Track:check { fix = good, points = {} })
    for why, value in pairs {
      ["fix.satellites: got -1, want N (0 or more)"] = { fix = { position = { 0, 0 }, satellites = -1 }, points = {} },
      ["points[2][1]: got function, want Q (a number)"] = { fix = good, points = { { 0, 0 }, { print, 0 } } },
      ['points[1]: got a table with the key "x", want VEC2 (a list of 2 numbers)'] = { good, { { x = 1, y = 2 } } },
      ["points[1]: got a list of 1, want VEC2 (a list of 2 numbers)"] = { good, loop },
      ['struct Track has no field "pionts" (did you mean points?)'] = { fix = good, pionts = {} },
    } do
      assert.same({ false, why }, { Track:check(value) })
    end
  end)

  it("refuses mistakes at the user's line", function()
    refuses('datatype has no "VEC" (did you mean VEC2?)', function() return T.VEC end)
    refuses("argument 2 (size): got 2.5, want a whole number", function() T.vector(T.Q, 2.5) end)
    refuses('variant "A" is there twice', function() T.enum { "A", "A" } end)
    refuses('got a table with the key "speed", want a list', function() T.struct("S", { speed = T.Q }) end)
    refuses("field 1: want a name and a type", function() T.struct("S", { { T.Q, "speed" } }) end)
    refuses("got 1 byte, want 4 for Z, at offset 0", function() T.Z:from_binary("\0") end)
    refuses("got +Inf, which JSON cannot hold", function() T.Q:to_json(math.huge) end)
    refuses("call it with a colon", function() T.Q.check(1) end)
  end)
end)
