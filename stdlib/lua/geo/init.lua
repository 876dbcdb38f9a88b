-- Positions and angles.
local tiles = require "geo.tiles"

local geo = { Coord = require "geo.Coord", ERAD = require("geo.sphere").RADIUS_M }

---@param degrees number
---@return number degrees from 0, and less than 360
function geo.normdeg(degrees) return math.periodic(0, 360, degrees) end

---@param degrees number
---@return number degrees more than -180, up to 180
function geo.normdeg180(degrees) return 0 - math.periodic(-180, 180, -degrees) end

---@return geo.Coord
function geo.aircraft_position()
  return geo.Coord.new():set_latlon(getnum("/position/latitude-deg", 0), getnum("/position/longitude-deg", 0),
    getnum("/position/altitude-ft", 0) * FT2M)
end

---@return geo.Coord
function geo.viewer_position()
  local view = "/sim/current-view/viewer-"
  return geo.Coord.new():set_xyz(getnum(view .. "x-m", 0), getnum(view .. "y-m", 0), getnum(view .. "z-m", 0))
end

geo.format, geo.tile_index, geo.tile_path = tiles.format, tiles.index, tiles.path

return geo
