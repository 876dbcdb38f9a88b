-- The assert of test files: still Lua's function, and also luassert's chains,
-- such as assert.are.same(a, b) and assert.is_not_nil(v).
local globals = ...

---@param value any
---@param seen? table<table, true>
---@return string
local function show(value, seen)
  if type(value) == "string" then return (("%q"):format(value):gsub("\\\n", "\\n")) end
  seen = seen or {}
  if type(value) ~= "table" or seen[value] then return tostring(value) end
  seen[value] = true
  local parts = {}
  for key, item in pairs(value) do
    local prefix = key == #parts + 1 and "" or "[" .. show(key, seen) .. "] = "
    parts[#parts + 1] = prefix .. show(item, seen)
  end
  seen[value] = nil
  return "{" .. table.concat(parts, ", ") .. "}"
end

---@param a any
---@param b any
---@return boolean
local function same(a, b)
  if a == b then return true end
  if type(a) ~= "table" or type(b) ~= "table" then return false end
  for key, item in pairs(a) do
    if not same(item, b[key]) then return false end
  end
  for key in pairs(b) do
    if a[key] == nil then return false end
  end
  return true
end

---Each returns whether it holds, what it got, what it wanted and the caller's own message.
---@type table<string, fun(...): boolean, any, string, string?>
local assertions = {
  equal = function(want, got, note) return want == got, got, show(want), note end,
  same = function(want, got, note) return same(want, got), got, show(want), note end,
  truthy = function(got, note) return not not got, got, "a truthy value", note end,
  falsy = function(got, note) return not got, got, "false or nil", note end,
  ["true"] = function(got, note) return got == true, got, "true", note end,
  ["false"] = function(got, note) return got == false, got, "false", note end,
  ["nil"] = function(got, note) return got == nil, got, "nil", note end,
  near = function(want, got, tolerance, note)
    local holds = type(got) == "number" and math.abs(got - want) <= tolerance
    return holds, got, show(want) .. " within " .. show(tolerance), note
  end,
  matches = function(pattern, got)
    return type(got) == "string" and got:find(pattern) ~= nil, got, "a match of " .. show(pattern)
  end,
  error_matches = function(run, pattern)
    local fine, raised = pcall(run)
    return not fine and tostring(raised):find(pattern) ~= nil, raised, "an error that matches " .. show(pattern)
  end,
  error = function(run)
    local fine, raised = pcall(run)
    return not fine, raised, "an error"
  end,
}
assertions.equals = assertions.equal

local fillers = { is = true, are = true, has = true, does = true }

---@param negated boolean
---@param name? string
---@return table
local function chain(negated, name)
  return setmetatable({}, {
    __index = function(_, key)
      local flipped, found = negated, key
      while not assertions[found] and found ~= "" do
        local word, rest = found:match("^([^_]*)_?(.*)$")
        if word == "not" or word == "no" then
          flipped = not flipped
        elseif not fillers[word] then
          error("assert has no " .. show(key))
        end
        found = rest
      end
      return chain(flipped, found ~= "" and found or nil)
    end,
    __call = function(_, ...)
      if not name then return assert(...) end
      local holds, got, want, note = assertions[name](...)
      if holds == negated then
        error((note and note .. ": " or "") .. "got " .. show(got) .. ", want " .. (negated and "not " or "") .. want)
      end
    end,
  })
end

globals.assert = chain(false)
