---@meta aircraft.data

---Properties that outlive a run, under `--state-dir`.
---@class aircraft.data
local data = {}

---Keeps properties, and all below them, between runs.
---@param ... Property|table
function data.add(...) end

---Saves now or, given minutes, from now on that often.
---@param minutes? number
function data.save(minutes) end

return data
