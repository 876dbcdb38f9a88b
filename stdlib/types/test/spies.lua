---@meta

---Makes spies. Calling it is the same as `spy.new`.
---@class spy
---@overload fun(callback?: function): test.Spy
spy = {}

---Makes a spy that calls the function, if one is given.
---@param callback? function
---@return test.Spy
function spy.new(callback) end

---Replaces a table's function with a spy on it.
---@param object table
---@param key any
---@return test.Spy
function spy.on(object, key) end

---Tells whether a value is a spy or a stub.
---@param value any
---@return boolean
function spy.is_spy(value) end

---The same as `assert:snapshot`.
---@return { revert: fun(self: any) }
function spy.snapshot() end

---A function that notes its calls. It can be a listener's or a timer's callback.
---@class test.Spy: function
---@field calls { vals: any[], refs: any[] }[] Each call's arguments: copies made at the time, and the originals
---@field returnvals { vals: any[], refs: any[] }[] Each call's results, likewise
---@field callback function What it calls
---@field package restore? fun()
---@overload fun(...): any
local Spy = {}

---Forgets its calls.
---@return test.Spy self
function Spy:clear() end

---Puts back what it replaced.
---@return function original
function Spy:revert() end

---Tells whether it was called that often or, without a number, at all.
---@param times? integer
---@return boolean
---@return integer count
function Spy:called(times) end

---Makes stubs. Calling it is the same as `stub.new`.
---@class stub
---@overload fun(object?: table, key?: any, ...: any): test.Stub
stub = {}

---Replaces a table's function with a stub. Without arguments, the stub stands alone.
---@param object? table
---@param key? any
---@param ... any what it returns, or one function that answers
---@return test.Stub
function stub.new(object, key, ...) end

---A spy that answers in place of the function.
---@class test.Stub: test.Spy, test.Answers
---@field by_default test.Answers Sets the answer for calls that no `on_call_with` fits
---@field on_call_with fun(...: any): test.Answers Sets the answer for these arguments or matchers

---How a stub answers.
---@class test.Answers
---@field returns fun(...: any): test.Stub Answers with these values
---@field invokes fun(answer: function): test.Stub Answers by calling this

---Makes mocks. Calling it is the same as `mock.new`.
---@class mock
---@overload fun(object: table|function, stubbing?: boolean, answer?: function): any
mock = {}

---Turns every function of a table, at any depth, into a spy.
---@param object table|function
---@param stubbing? boolean into a stub instead
---@param answer? function for every stub
---@return any object
function mock.new(object, stubbing, answer) end

---Makes all its spies forget their calls.
---@param object table
---@return any object
function mock.clear(object) end

---Puts back all its functions.
---@param object table
---@return any object
function mock.revert(object) end
