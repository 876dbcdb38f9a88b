-- Between geodetic and earth-centred coordinates, on the WGS 84 ellipsoid.
local wgs84 = {}

local RADIUS_M, FLATTENING = 6378137, 1 / 298.257223563
local E2 = FLATTENING * (2 - FLATTENING) -- the eccentricity, squared

---@param lat number radians
---@return number metres along the vertical, from the surface to the axis
local function normal_m(lat) return RADIUS_M / math.sqrt(1 - E2 * math.sin(lat) ^ 2) end

---@param place number[] latitude and longitude in degrees, altitude in metres
---@return number[] xyz
function wgs84.to_xyz(place)
  local lat, lon, alt = math.rad(place[1]), math.rad(place[2]), place[3]
  local from_axis = (normal_m(lat) + alt) * math.cos(lat)
  return { from_axis * math.cos(lon), from_axis * math.sin(lon), (normal_m(lat) * (1 - E2) + alt) * math.sin(lat) }
end

---@param xyz number[]
---@return number[] place
function wgs84.from_xyz(xyz)
  local x, y, z = xyz[1], xyz[2], xyz[3]
  local from_axis, lat = math.sqrt(x * x + y * y), 0
  for _ = 1, 10 do -- Near the surface, each round gains two digits.
    lat = math.atan2(z + E2 * normal_m(lat) * math.sin(lat), from_axis)
  end
  local alt = from_axis * math.cos(lat) + z * math.sin(lat) - RADIUS_M ^ 2 / normal_m(lat)
  return { math.deg(lat), math.deg(math.atan2(y, x)), alt }
end

return wgs84
