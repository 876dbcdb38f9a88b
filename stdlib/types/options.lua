---@meta

---A table whose keys are all listed. The language server has no check for an unknown key, but it does
---refuse a value for this field, and shows its type as the reason.
---@class Options
---@field [string] "no such option"
