---Messages for the pilot. Without a simulator they go to stderr.
---@class gui
local gui = {}

---Shows a message for some seconds.
---@param label string|number
---@param seconds? number
---@param _override? any ignored, as in FlightGear
---@param position? { x: number?, y: number? }
function gui.popupTip(label, seconds, _override, position) -- luacheck: ignore 212
  if label == nil then error("gui.popupTip: got nil, want a message") end
  position = position or {}
  fgcommand("show-message", { label = label, delay = seconds, x = position.x, y = position.y })
end

return gui
