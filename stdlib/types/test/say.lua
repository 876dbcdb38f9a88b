---@meta say

---The texts of the assertions that a test registers. Calling it with a key and values fills one in.
---@class say
---@overload fun(key?: string, values?: string[]): string?
local say = {}

---Keeps a text, in which each `%s` stands for an argument.
---@param key string
---@param text string
function say:set(key, text) end

---Does nothing. In busted it picks a language.
---@param name string
function say:set_namespace(name) end

return say
