---The simulator's message log. Without a simulator, messages go to stderr.
---@class screen
local screen = {}

---The one log.
screen.log = {}

---Adds a message. It takes a dot, or the colon that a Nasal method would have.
---@param message any
---@param ... any a colour, which is ignored
screen.log.write = function(message, ...) -- assigned, so that the checker demands neither
  if message == screen.log then message = ... end
  if message == nil then error("screen.log.write: got nil, want a message") end
  fgcommand("show-message", { label = tostring(message) })
end

return screen
