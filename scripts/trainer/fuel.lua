-- The fuel system. Two wing tanks feed the engine by gravity, through a selector.
local T = require "datatype"
local component = require "component"
local fuel = require "fuel"

local selector = component.define {
  name = "fuel selector",
  inputs = { handle = T.enum { "OFF", "LEFT", "BOTH", "RIGHT" } },
  outputs = { left = T.BOOLEAN, right = T.BOOLEAN },
  update = function(self)
    local handle = self.inputs.handle
    self.outputs.left, self.outputs.right = handle == "LEFT" or handle == "BOTH", handle == "RIGHT" or handle == "BOTH"
  end,
}.new("/systems/fuel/selector"):wire { handle = "/controls/fuel/selector" }

---@param level string
---@return PartSpec
local function wing_tank(level)
  return fuel.tank { capacity_gal_us = 21.5, unusable_gal_us = 1.5, level_gal_us = level }
end

fuel.network("/systems/fuel", {
  left_tank = wing_tank "/consumables/fuel/tank[0]/level-gal_us",
  right_tank = wing_tank "/consumables/fuel/tank[1]/level-gal_us",
  left_valve = fuel.valve { from = "left_tank", to = "strainer", open = selector:port "left" },
  right_valve = fuel.valve { from = "right_tank", to = "strainer", open = selector:port "right" },
  strainer = fuel.line(),
  carburetor = fuel.consumer { from = "strainer" },
})
