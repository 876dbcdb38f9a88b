---@meta

---Groups tests, with hooks of their own.
---@param name string
---@param body fun()
---@overload fun(body: fun())
function describe(name, body) end

context = describe
insulate = describe
expose = describe

---Defines a test, which runs in a new host. Without a body it is pending.
---@param name string
---@param body? fun()
---@overload fun(body: fun())
function it(name, body) end

spec = it
test = it

---Lists a test that is not run or, inside a test, ends it as pending.
---@param name? string
---@param body? fun() ignored
function pending(name, body) end

---Runs before each test of its group, and before `before_each`.
---@param body fun()
---@overload fun(name: string, body: fun())
function setup(body) end

lazy_setup = setup
strict_setup = setup

---Runs after each test of its group, and after `after_each`.
---@param body fun()
---@overload fun(name: string, body: fun())
function teardown(body) end

lazy_teardown = teardown
strict_teardown = teardown

---Runs before each test of its group.
---@param body fun()
---@overload fun(name: string, body: fun())
function before_each(body) end

---Runs after each test of its group.
---@param body fun()
---@overload fun(name: string, body: fun())
function after_each(body) end

---Inside a test, runs when that ends, however it does.
---@param body fun()
function finally(body) end
