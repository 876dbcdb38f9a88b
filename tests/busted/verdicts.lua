-- Each test's name starts with the verdict that both busted and propscript must give it.
local function raise(value) return function() error(value) end end
local function loop() local t = {}; t.again = t; return t end
local always_equal = { __eq = function() return true end }
local function boxed(n) return setmetatable({ n }, always_equal) end

for verdict, bodies in pairs {
  passed = {
    function() assert.are.same({ 1, { a = 2 } }, { 1, { a = 2 } }) end,
    function() assert.same(loop(), loop()) end,
    function() assert.same({ boxed(1) }, { boxed(2) }) end,
    function() assert.are_not.equal({}, {}) end,
    function() assert.is_not.is_not.True(true) end,
    function() assert.is.truthy(0); assert.falsy(nil); assert.is_not_nil(false); assert.is_function(print) end,
    function() assert.near(1, "1.5", 0.5); assert.is_nil() end,
    function() assert.equal("b", assert.matches("a(.)", "ab")) end,
    function() assert.matches("a.c", "a.c", 1, true); assert.does_not.match("a.c", "abc", "why", 1, true) end,
    function() assert.has_error(raise "boom", "boom"); assert.has.errors(raise { 1 }, { 1 }) end,
    function() assert.has_error(raise(5), 5); assert.has_no.errors(function() end) end,
    function() assert.error_matches(raise "code 12", "^code %d+$") end,
    function() assert.is_not.unique { 1, 1 }; assert.unique { {}, {} }; assert.is_not.unique({ {}, {} }, true) end,
    function() assert.array({ 1, 2 }).has.no.holes(); assert.returned_arguments(2, 1, nil) end,
    function() assert.same({ 1, "two" }, { assert(1, "two") }) end,
    function() assert.is_false(pcall(assert.equal, 1, 2)) end,
    function()
      local s, given = spy.new(function(a) return a, 2 end), { 1 }
      s(given, nil, "x")
      given[1] = 9
      assert.spy(s).was.called(1)
      assert.spy(s).was_called_with({ 1 }, nil, match.is_string())
      assert.spy(s).was.called_with(match.is_ref(given), match._, match.any_of(match.is_nil(), match.matches("^x")))
      assert.spy(s).was_not_called_with({ 1 })
      assert.spy(s).returned_with({ 1 }, match.near(2.1, 0.2))
      assert.spy(s).was.called_at_least(1)
      assert.spy(s).was.called_less_than(2)
      s:clear()
      assert.spy(s).was_not.called()
    end,
    function()
      local t = { f = function() return "real" end }
      local s = stub(t, "f").returns("default")
      s.on_call_with(match.is_not_number()).returns("other")
      assert.same({ "default", "other" }, { t.f(1), t.f("a") })
      assert.stub(t.f).was.called(2)
      t.f:revert()
      assert.equal("real", t.f())
    end,
    function()
      local t = mock({ inner = { f = function() return 1 end } }, true)
      assert.is_nil(t.inner.f())
      assert.stub(t.inner.f).was.called()
      assert.equal(1, mock.revert(t).inner.f())
    end,
    function()
      require("say"):set("even", "Expected %s to be even")
      assert:register("assertion", "even", function(_, arguments) return arguments[1] % 2 == 0 end, "even", "even")
      assert.is_even(2)
      assert.is_not.even(3)
    end,
  },
  failed = {
    function() assert(false) end,
    function() assert(nil, { code = 1 }) end,
    function() assert.equal({}, {}) end,
    function() assert.equal(1) end,
    function() assert.same({ 1 }, { 1, 2 }) end,
    function() assert.same(boxed(1), boxed(2)) end,
    function() assert.is_true(1) end,
    function() assert.is_not.near(1, nil, 1) end,
    function() assert.near(1, 0 / 0, 1) end,
    function() assert.matches("x", nil) end,
    function() assert.has_error(raise "boom!", "boom") end,
    function() assert.has_no.errors(raise "boom") end,
    function() assert.message("why").is_string(1) end,
    function() assert.spy(spy.new()).was.called() end,
    function() local s = spy(); s(1, nil); assert.spy(s).was.called_with(1) end,
    function() finally(function() end); assert.falsy(0) end,
  },
  error = {
    raise "boom",
    raise { "a table" },
    function() return {} .. "" end,
    function() pcall(assert.is_true, false); error("other") end,
    function() assert.is_ture(true) end,
    function() it("inside", print) end,
  },
  pending = {
    function() pending("later"); assert(false) end,
  },
} do
  for i, body in ipairs(bodies) do it(verdict .. " " .. i, body) end
end

pending("pending by name")

describe("passed", function()
  local log = {}
  local function note(word) return function() log[#log + 1] = word end end
  before_each(note "before")
  setup(note "setup")
  describe("in the order of hooks", function()
    note "describe"()
    before_each(note "inner before")
    after_each(note "inner after")
    it("with finally first", function() note "test"(); finally(note "finally") end)
  end)
  after_each(note "after")
  teardown(function()
    assert.same({ "setup", "describe", "before", "inner before", "test", "finally", "inner after", "after" }, log)
  end)
end)
