-- Checks that the aircraft helpers share.
local arguments = {}

---@param property Property
---@return Node
function arguments.node(property)
  if type(property) ~= "string" and type(property) ~= "userdata" then
    error("aircraft: got " .. type(property) .. ", want a node or a path")
  end
  return props.nodeList(property)[1]
end

---@param what string
---@param value any
---@return number
function arguments.seconds(what, value)
  local seconds = tonumber(value)
  if seconds and seconds >= 0 and seconds < math.huge then return seconds end
  error(("%s: got %s, want 0 or more seconds"):format(what, tostring(value)))
end

return arguments
