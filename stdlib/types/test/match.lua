---@meta

---Says whether it accepts a value.
---@alias test.Matcher fun(value: any): boolean

---Matchers, which stand for arguments in `called_with` and `on_call_with`. Words join as in an assertion.
---@class match
---@field _ test.Matcher Accepts anything
match = {}

---Changes nothing, as in `match.is.near`.
match.is = match
match.are = match.is
match.was = match.is
match.has = match.is
match.does = match.is

---Turns what follows into its opposite, as in `match.is_not.near`.
match.is_not = match
match.are_not = match.is_not
match.has_no = match.is_not
match.no = match.is_not
match.Not = match.is_not

---Accepts what is equal by `==`.
---@param want any
---@return test.Matcher
function match.equal(want) end

match.equals = match.equal
match.is_equal = match.equal

---Accepts that very table, where a spy otherwise compares its copy.
---@param want any
---@return test.Matcher
function match.ref(want) end

match.is_ref = match.ref

---Accepts the same contents.
---@param want any
---@return test.Matcher
function match.same(want) end

match.is_same = match.same

---Accepts a number within the tolerance.
---@param want number
---@param tolerance number
---@return test.Matcher
function match.near(want, tolerance) end

match.is_near = match.near

---Accepts text that matches a Lua pattern.
---@param pattern string
---@param init? integer where to start
---@param plain? boolean take the pattern as plain text
---@return test.Matcher
function match.matches(pattern, init, plain) end

match.match = match.matches
match.has_match = match.matches

---Accepts a table in which no two values are equal.
---@param deep? boolean compare contents
---@return test.Matcher
function match.unique(deep) end

match.is_unique = match.unique

---Accepts all but false and nil.
---@return test.Matcher
function match.truthy() end

match.is_truthy = match.truthy

---Accepts false and nil.
---@return test.Matcher
function match.falsy() end

match.is_falsy = match.falsy

---Accepts `true`.
---@return test.Matcher
function match.is_true() end

---The opposite of `is_true`.
match.is_not_true = match.is_true

---Accepts `false`.
---@return test.Matcher
function match.is_false() end

---The opposite of `is_false`.
match.is_not_false = match.is_false

---Accepts `nil`.
---@return test.Matcher
function match.is_nil() end

---The opposite of `is_nil`.
match.is_not_nil = match.is_nil

---Accepts a boolean.
---@return test.Matcher
function match.is_boolean() end

---The opposite of `is_boolean`.
match.is_not_boolean = match.is_boolean

---Accepts a number.
---@return test.Matcher
function match.is_number() end

---The opposite of `is_number`.
match.is_not_number = match.is_number

---Accepts a string.
---@return test.Matcher
function match.is_string() end

---The opposite of `is_string`.
match.is_not_string = match.is_string

---Accepts a table.
---@return test.Matcher
function match.is_table() end

---The opposite of `is_table`.
match.is_not_table = match.is_table

---Accepts a function.
---@return test.Matcher
function match.is_function() end

---The opposite of `is_function`.
match.is_not_function = match.is_function

---Accepts a userdata.
---@return test.Matcher
function match.is_userdata() end

---The opposite of `is_userdata`.
match.is_not_userdata = match.is_userdata

---Accepts a thread.
---@return test.Matcher
function match.is_thread() end

---The opposite of `is_thread`.
match.is_not_thread = match.is_thread

---Accepts what one or more of them accept.
---@param ... test.Matcher
---@return test.Matcher
function match.any_of(...) end

match.is_any_of = match.any_of

---Accepts what each of them accepts.
---@param ... test.Matcher
---@return test.Matcher
function match.all_of(...) end

match.is_all_of = match.all_of

---Accepts what none of them accepts.
---@param ... test.Matcher
---@return test.Matcher
function match.none_of(...) end

match.is_none_of = match.none_of

---Tells whether a value is a matcher.
---@param value any
---@return boolean
function match.is_matcher(value) end

---Adds a matcher, as `assert:register` does.
---@param name string
---@param make fun(state: table, arguments: any[]): test.Matcher
function match.register(name, make) end

---Tells whether one of a spy's `calls` had these arguments.
---@param call table
---@param wanted table values and matchers, with their count in `n`
---@return boolean
function match.arguments(call, wanted) end
