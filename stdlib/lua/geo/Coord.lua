local sphere = require "geo.sphere"
local wgs84 = require "geo.wgs84"

---A point on or above the earth, in degrees and metres. Setters return the point.
---@class geo.Coord
---@field package geodetic? number[] latitude, longitude and altitude
---@field package cartesian? number[] x, y and z
local Coord = {}
Coord.__index = Coord

---Either form is worked out from the other when it is needed. Neither list is ever changed.
---@param point any
---@param form "geodetic"|"cartesian"
---@return number[]
local function as(point, form)
  if type(point) ~= "table" or not point.is_defined then error("got " .. type(point) .. ", want a geo.Coord") end
  if not point:is_defined() then error("the geo.Coord has no position yet: call set_latlon or set_xyz first") end
  point[form] = point[form] or form == "geodetic" and wgs84.from_xyz(point.cartesian) or wgs84.to_xyz(point.geodetic)
  return point[form]
end

---@param point geo.Coord
---@param form "geodetic"|"cartesian"
---@param given any[]
---@return geo.Coord
local function assign(point, form, given)
  local numbers = {}
  for i = 1, 3 do
    local number = tonumber(given[i])
    if not number or number ~= number then error("geo.Coord: got " .. tostring(given[i]) .. ", want a number") end
    numbers[i] = number
  end
  point.geodetic, point.cartesian = nil, nil
  point[form] = numbers
  return point
end

---@param point geo.Coord
---@param form "geodetic"|"cartesian"
---@param axis integer
---@param value number
---@return geo.Coord
local function replace(point, form, axis, value)
  local numbers = { unpack(as(point, form)) }
  numbers[axis] = value
  return assign(point, form, numbers)
end

---Makes a copy, or a point that has no position yet.
---@param original? geo.Coord
---@return geo.Coord
function Coord.new(original)
  local point = setmetatable({}, Coord)
  return original and point:set(original) or point
end

---Tells whether it has a position.
---@return boolean
function Coord:is_defined() return (self.geodetic or self.cartesian) ~= nil end

---Moves it to another point.
---@param other geo.Coord
---@return geo.Coord
function Coord:set(other) return assign(self, "geodetic", as(other, "geodetic")) end

---Sets its latitude, longitude and altitude.
---@param lat number
---@param lon number
---@param alt? number 0 by default
---@return geo.Coord
function Coord:set_latlon(lat, lon, alt) return assign(self, "geodetic", { lat, lon, alt or 0 }) end

---Sets its earth-centred coordinates.
---@param x number
---@param y number
---@param z number
---@return geo.Coord
function Coord:set_xyz(x, y, z) return assign(self, "cartesian", { x, y, z }) end

---Gives its latitude, longitude and altitude, as a list.
---@return number[] place
function Coord:latlon() return { unpack(as(self, "geodetic")) } end

---Gives its earth-centred coordinates, as a list.
---@return number[]
function Coord:xyz() return { unpack(as(self, "cartesian")) } end

---Gives its latitude, north of the equator.
---@return number
function Coord:lat() return as(self, "geodetic")[1] end

---Sets its latitude.
---@param lat number
---@return geo.Coord
function Coord:set_lat(lat) return replace(self, "geodetic", 1, lat) end

---Gives its longitude, east of Greenwich.
---@return number
function Coord:lon() return as(self, "geodetic")[2] end

---Sets its longitude.
---@param lon number
---@return geo.Coord
function Coord:set_lon(lon) return replace(self, "geodetic", 2, lon) end

---Gives its height above the ellipsoid.
---@return number
function Coord:alt() return as(self, "geodetic")[3] end

---Sets its height.
---@param alt number
---@return geo.Coord
function Coord:set_alt(alt) return replace(self, "geodetic", 3, alt) end

---Gives x, toward latitude and longitude 0.
---@return number
function Coord:x() return as(self, "cartesian")[1] end

---Sets x.
---@param x number
---@return geo.Coord
function Coord:set_x(x) return replace(self, "cartesian", 1, x) end

---Gives y, toward 90° east.
---@return number
function Coord:y() return as(self, "cartesian")[2] end

---Sets y.
---@param y number
---@return geo.Coord
function Coord:set_y(y) return replace(self, "cartesian", 2, y) end

---Gives z, toward the north pole.
---@return number
function Coord:z() return as(self, "cartesian")[3] end

---Sets z.
---@param z number
---@return geo.Coord
function Coord:set_z(z) return replace(self, "cartesian", 3, z) end

---Moves the point along a great circle.
---@param course number true, in degrees
---@param metres number
---@return geo.Coord
function Coord:apply_course_distance(course, metres)
  local lat, lon = sphere.travel(as(self, "geodetic"), course, metres)
  return self:set_latlon(lat, lon, self:alt())
end

---Gives the true course on which the great circle to a point starts.
---@param other geo.Coord
---@return number degrees
function Coord:course_to(other) return sphere.course(as(self, "geodetic"), as(other, "geodetic")) end

---Gives the distance over the ground.
---@param other geo.Coord
---@return number metres
function Coord:distance_to(other) return sphere.distance(as(self, "geodetic"), as(other, "geodetic")) end

---Gives the distance in a straight line.
---@param other geo.Coord
---@return number metres
function Coord:direct_distance_to(other)
  local a, b = as(self, "cartesian"), as(other, "cartesian")
  return math.sqrt((a[1] - b[1]) ^ 2 + (a[2] - b[2]) ^ 2 + (a[3] - b[3]) ^ 2)
end

---Gives the distance from the great circle through two points.
---@param a geo.Coord
---@param b geo.Coord
---@return number metres
function Coord:greatcircle_distance_to(a, b)
  return sphere.cross_track(as(self, "geodetic"), as(a, "geodetic"), as(b, "geodetic"))
end

---Gives the distance over the ground to the horizon.
---@return number metres
function Coord:horizon()
  return sphere.RADIUS_M * math.acos(sphere.RADIUS_M / (sphere.RADIUS_M + math.max(self:alt(), 0)))
end

---Prints both kinds of coordinates.
function Coord:dump()
  printf("x=%f  y=%f  z=%f    lat=%f  lon=%f  alt=%f", self:x(), self:y(), self:z(), unpack(self:latlon()))
end

return Coord
