---@meta

---Reads a PropertyList file into the target, or into a new tree. On failure, gives nil and the cause.
---@param file string
---@param target? Property
---@return Node?
---@return string? cause
function io.read_properties(file, target) end

---Writes what is below a property to a file under `--state-dir`. On failure, gives nil and the cause.
---@param file string
---@param source Property
---@return string? file
---@return string? cause
function io.write_properties(file, source) end
