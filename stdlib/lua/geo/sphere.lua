---Navigation on FlightGear's spherical earth. A place is a latitude and a longitude in degrees.
---@class geo.sphere
---@field RADIUS_M number
local sphere = { RADIUS_M = 6378138.12 }

---Gives the direction of a place from the earth's centre, in the axes of another.
---@param from number[]
---@param to number[]
---@return number east
---@return number north
---@return number up
local function seen_from(from, to)
  local lat, rise, turn = math.rad(from[1]), math.rad(to[1] - from[1]), math.rad(to[2] - from[2])
  local ring = math.cos(math.rad(to[1]))
  local sag = 2 * ring * math.sin(turn / 2) ^ 2 -- keeps its digits for near places, unlike 1 - cos
  return ring * math.sin(turn), math.sin(rise) + sag * math.sin(lat), math.cos(rise) - sag * math.cos(lat)
end

---@param from number[]
---@param to number[]
---@return number degrees
function sphere.course(from, to)
  local east, north = seen_from(from, to)
  return math.periodic(0, 360, math.deg(math.atan2(east, north)))
end

---@param from number[]
---@param to number[]
---@return number metres
function sphere.distance(from, to)
  local east, north, up = seen_from(from, to)
  return sphere.RADIUS_M * math.atan2(math.sqrt(east * east + north * north), up)
end

---@param place number[]
---@param a number[]
---@param b number[]
---@return number metres from the great circle through a and b
function sphere.cross_track(place, a, b)
  local away = sphere.distance(a, place)
  if sphere.distance(a, b) == 0 then return away end
  local off_course = math.rad(sphere.course(a, place) - sphere.course(a, b))
  return sphere.RADIUS_M * math.abs(math.asin(math.sin(away / sphere.RADIUS_M) * math.sin(off_course)))
end

---@param from number[]
---@param course number degrees
---@param metres number
---@return number lat
---@return number lon
function sphere.travel(from, course, metres)
  local lat, arc = math.rad(from[1]), metres / sphere.RADIUS_M
  local east, north = math.sin(arc) * math.sin(math.rad(course)), math.sin(arc) * math.cos(math.rad(course))
  local outward = math.cos(arc) * math.cos(lat) - north * math.sin(lat)
  local polar = math.cos(arc) * math.sin(lat) + north * math.cos(lat)
  local lon = from[2] + math.deg(math.atan2(east, outward))
  return math.deg(math.atan2(polar, math.sqrt(outward ^ 2 + east ^ 2))), 0 - math.periodic(-180, 180, -lon)
end

return sphere
