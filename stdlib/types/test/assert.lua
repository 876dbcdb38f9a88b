---@meta

---Checks values in a test. `assert(value, message)` still works as in Lua.
---@class assert: Assertions
---@overload fun(value: any, message?: any, ...: any): any, any, any
assert = {}

---Adds an assertion or a matcher.
---@param kind "assertion"|"matcher"
---@param name string
---@param callback fun(state: table, arguments: any[]): any gives the verdict or, for a matcher, a function that does
---@param positive? string the key in `say` of the text for a failure
---@param negative? string the same, when it is negated
function assert:register(kind, name, callback, positive, negative) end

---Gives a snapshot, whose `revert` undoes the spies and stubs made since.
---@return { revert: fun(self: any) }
function assert:snapshot() end

---Does nothing. In busted it tunes how values are printed.
---@param name string
---@param value any
function assert:set_parameter(name, value) end

---Each fails the test unless it holds. The wanted value comes first, and `message` is added to a failure.
---Words join with `.` or `_` alike; the spellings here are those that an editor knows.
---@class Assertions
local Assertions = {}

---Changes nothing, as in `assert.are.equal`.
Assertions.is = Assertions
Assertions.are = Assertions.is
Assertions.was = Assertions.is
Assertions.has = Assertions.is
Assertions.does = Assertions.is

---Turns what follows into its opposite, as in `assert.is_not.equal`.
Assertions.is_not = Assertions
Assertions.are_not = Assertions.is_not
Assertions.was_not = Assertions.is_not
Assertions.has_no = Assertions.is_not
Assertions.does_not = Assertions.is_not
Assertions.no = Assertions.is_not
Assertions.Not = Assertions.is_not

---Gives the rest of the chain a message.
---@param message any
---@return Assertions
function Assertions.message(message) end

---Names the spy or stub that the rest of the chain is about.
---@param subject test.Spy|function|table
---@param message? any
---@return Assertions
function Assertions.spy(subject, message) end

Assertions.stub = Assertions.spy

---Names the list for `holes`.
---@param subject table
---@param message? any
---@return Assertions
function Assertions.array(subject, message) end

---They are equal by `==`.
---@param want any
---@param got any
---@param message? any
function Assertions.equal(want, got, message) end

Assertions.equals = Assertions.equal
Assertions.is_equal = Assertions.equal
Assertions.are_equal = Assertions.equal
---The opposite of `equal`.
Assertions.not_equal = Assertions.equal
---The opposite of `equal`.
Assertions.is_not_equal = Assertions.equal
---The opposite of `equal`.
Assertions.are_not_equal = Assertions.equal

---They have the same contents, at any depth.
---@param want any
---@param got any
---@param message? any
function Assertions.same(want, got, message) end

Assertions.is_same = Assertions.same
Assertions.are_same = Assertions.same
---The opposite of `same`.
Assertions.not_same = Assertions.same
---The opposite of `same`.
Assertions.is_not_same = Assertions.same
---The opposite of `same`.
Assertions.are_not_same = Assertions.same

---They differ by no more than the tolerance.
---@param want number
---@param got number?
---@param tolerance number
---@param message? any
function Assertions.near(want, got, tolerance, message) end

Assertions.is_near = Assertions.near
---The opposite of `near`.
Assertions.is_not_near = Assertions.near

---It is neither false nor nil.
---@param got any
---@param message? any
function Assertions.truthy(got, message) end

Assertions.is_truthy = Assertions.truthy

---It is false or nil.
---@param got any
---@param message? any
function Assertions.falsy(got, message) end

Assertions.is_falsy = Assertions.falsy

---It is `true` itself.
---@param got any
---@param message? any
function Assertions.is_true(got, message) end

Assertions.True = Assertions.is_true
---The opposite of `is_true`.
Assertions.is_not_true = Assertions.is_true

---It is `false` itself.
---@param got any
---@param message? any
function Assertions.is_false(got, message) end

Assertions.False = Assertions.is_false
---The opposite of `is_false`.
Assertions.is_not_false = Assertions.is_false

---It is nil.
---@param got any
---@param message? any
function Assertions.is_nil(got, message) end

Assertions.Nil = Assertions.is_nil
---The opposite of `is_nil`.
Assertions.not_nil = Assertions.is_nil
---The opposite of `is_nil`.
Assertions.is_not_nil = Assertions.is_nil

---It is a boolean.
---@param got any
---@param message? any
function Assertions.is_boolean(got, message) end

Assertions.boolean = Assertions.is_boolean
---The opposite of `is_boolean`.
Assertions.is_not_boolean = Assertions.is_boolean

---It is a number.
---@param got any
---@param message? any
function Assertions.is_number(got, message) end

Assertions.number = Assertions.is_number
---The opposite of `is_number`.
Assertions.is_not_number = Assertions.is_number

---It is a string.
---@param got any
---@param message? any
function Assertions.is_string(got, message) end

Assertions.string = Assertions.is_string
---The opposite of `is_string`.
Assertions.is_not_string = Assertions.is_string

---It is a table.
---@param got any
---@param message? any
function Assertions.is_table(got, message) end

Assertions.table = Assertions.is_table
---The opposite of `is_table`.
Assertions.is_not_table = Assertions.is_table

---It is a function.
---@param got any
---@param message? any
function Assertions.is_function(got, message) end

Assertions.Function = Assertions.is_function
---The opposite of `is_function`.
Assertions.is_not_function = Assertions.is_function

---It is a userdata.
---@param got any
---@param message? any
function Assertions.is_userdata(got, message) end

Assertions.userdata = Assertions.is_userdata
---The opposite of `is_userdata`.
Assertions.is_not_userdata = Assertions.is_userdata

---It is a thread.
---@param got any
---@param message? any
function Assertions.is_thread(got, message) end

Assertions.thread = Assertions.is_thread
---The opposite of `is_thread`.
Assertions.is_not_thread = Assertions.is_thread

---No two of its values are equal.
---@param got table
---@param deep? boolean|string compare as `same` does
---@param message? any
function Assertions.unique(got, deep, message) end

Assertions.is_unique = Assertions.unique

---The list of `assert.array` has a nil in it.
---@param length? integer its highest index by default
---@return integer? first
function Assertions.holes(length) end

---The text matches a Lua pattern.
---@param pattern string
---@param got any
---@param ... any `init` and `plain`, as for `string.find`, and a message
---@return any ... the captures
function Assertions.matches(pattern, got, ...) end

Assertions.match = Assertions.matches

---The function raises an error.
---@param run function
---@param want? any the whole error, without its position
---@param message? any
---@return any error
function Assertions.has_error(run, want, message) end

Assertions.error = Assertions.has_error
Assertions.errors = Assertions.has_error
Assertions.has_errors = Assertions.has_error
---The opposite of `has_error`.
Assertions.has_no_error = Assertions.has_error
---The opposite of `has_error`.
Assertions.has_no_errors = Assertions.has_error

---The function raises an error that matches a Lua pattern.
---@param run function
---@param pattern string
---@param ... any as for `matches`
---@return any ... the captures
function Assertions.error_matches(run, pattern, ...) end

Assertions.error_match = Assertions.error_matches
Assertions.matches_error = Assertions.error_matches
Assertions.match_error = Assertions.error_matches

---There are that many values after the count.
---@param count integer
---@param ... any
function Assertions.returned_arguments(count, ...) end

---The spy was called that often or, without a number, at all.
---@param times? integer
function Assertions.called(times) end

Assertions.was_called = Assertions.called
---The opposite of `called`.
Assertions.was_not_called = Assertions.called

---The spy was called that often or more.
---@param times integer
function Assertions.called_at_least(times) end

Assertions.was_called_at_least = Assertions.called_at_least

---The spy was called that often or less.
---@param times integer
function Assertions.called_at_most(times) end

Assertions.was_called_at_most = Assertions.called_at_most

---The spy was called more often than that.
---@param times integer
function Assertions.called_more_than(times) end

Assertions.was_called_more_than = Assertions.called_more_than

---The spy was called less often than that.
---@param times integer
function Assertions.called_less_than(times) end

Assertions.was_called_less_than = Assertions.called_less_than

---Some call had these arguments.
---@param ... any values or matchers
function Assertions.called_with(...) end

Assertions.was_called_with = Assertions.called_with
---The opposite of `called_with`.
Assertions.was_not_called_with = Assertions.called_with

---Some call gave these results.
---@param ... any values or matchers
function Assertions.returned_with(...) end

Assertions.was_returned_with = Assertions.returned_with
