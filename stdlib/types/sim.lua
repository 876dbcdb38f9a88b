---@meta

---What a test controls its host with. Only test files have it.
sim = {}

---@class LoadOptions
---@field props? table<string, Scalar> set after the XML, and before the scripts
---@field flightgear? boolean first fill in FlightGear's standard properties, as on a parked aircraft

---Loads aircraft, XML files or scripts, by paths relative to the test file.
---@param path string|LoadOptions
---@param ... string|LoadOptions the options come last
function sim.load(path, ...) end

---@param seconds number
function sim.advance(seconds) end

---@param ticks? integer 1 by default
function sim.step(ticks) end

---Ticks until a condition holds, and fails the test if it does not in time.
---@param condition fun(): boolean
---@param timeout? number seconds; 60 by default
---@return number waited seconds
function sim.run_until(condition, timeout) end

---Fails the test after any tick that leaves a condition false.
---@param name string
---@param condition fun(): boolean
function sim.always(name, condition) end

---Gives the signals with which FlightGear starts a flight again.
function sim.reinit() end

---Lists the commands run so far, oldest first. A message is the command "show-message", with a label.
---@return { name: string, args: table }[]
function sim.commands() end

---Announces an error in a callback, or a refused write. The test fails if none comes.
---@param pattern string a part of the message, or a Lua pattern
function sim.expect_error(pattern) end

---@class ExploreOptions
---@field inputs table<string, Scalar[]> the values to try, by path
---@field runs? integer 100 by default
---@field steps? integer writes and waits in each run; 30 by default
---@field waits? number[] the seconds to choose from
---@field seed? integer added to --seed

---Tries random sequences of writes and waits, until a sim.always breaks or a callback fails.
---@param options ExploreOptions
function sim.explore(options) end
