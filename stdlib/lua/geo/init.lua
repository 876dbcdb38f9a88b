local tiles = require "geo.tiles"

---Positions and angles, in degrees and metres.
---@class geo
---@field Coord geo.Coord Points on the earth
---@field ERAD number The radius of the sphere on which courses and distances are measured
local geo = { Coord = require "geo.Coord", ERAD = require("geo.sphere").RADIUS_M }

---Wraps an angle to at least 0, and less than 360.
---@param degrees number
---@return number degrees
function geo.normdeg(degrees) return math.periodic(0, 360, degrees) end

---Wraps an angle to more than -180, up to 180.
---@param degrees number
---@return number degrees
function geo.normdeg180(degrees) return 0 - math.periodic(-180, 180, -degrees) end

---Gives the point at `/position`.
---@return geo.Coord
function geo.aircraft_position()
  return geo.Coord.new():set_latlon(getnum("/position/latitude-deg", 0), getnum("/position/longitude-deg", 0),
    getnum("/position/altitude-ft", 0) * FT2M)
end

---Gives the point of `/sim/current-view`.
---@return geo.Coord
function geo.viewer_position()
  local view = "/sim/current-view/viewer-"
  return geo.Coord.new():set_xyz(getnum(view .. "x-m", 0), getnum(view .. "y-m", 0), getnum(view .. "z-m", 0))
end

geo.format = tiles.format
geo.tile_index = tiles.index
geo.tile_path = tiles.path

return geo
