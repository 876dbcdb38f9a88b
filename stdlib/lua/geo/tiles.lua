-- The names of FlightGear's scenery tiles.
local tiles = {}

-- A tile's width in degrees, up to each latitude north or south.
local WIDTHS = { { 22, 0.125 }, { 62, 0.25 }, { 76, 0.5 }, { 83, 1 }, { 86, 2 }, { 89, 4 } }
local POLAR_WIDTH, ROWS_A_DEGREE = 12, 8

---@param lat number
---@param lon number
---@return integer west the tile's whole degree of longitude
---@return integer column within that degree
local function column_of(lat, lon)
  local width = POLAR_WIDTH
  for i = #WIDTHS, 1, -1 do
    if lat >= -WIDTHS[i][1] and lat < WIDTHS[i][1] then width = WIDTHS[i][2] end
  end
  local edge = math.floor(lon / width) * width
  return math.floor(edge), math.floor(edge % 1 / width)
end

---Names a place as scenery folders do, such as "w122n37".
---@param lat number
---@param lon number
---@return string
function tiles.format(lat, lon)
  local east, north = lon < 0 and "w" or "e", lat < 0 and "s" or "n"
  return ("%s%03d%s%02d"):format(east, math.floor(math.abs(lon)), north, math.floor(math.abs(lat)))
end

---Gives the number of the scenery tile at a place.
---@param lat number
---@param lon number
---@return integer
function tiles.index(lat, lon)
  local west, column = column_of(lat, lon)
  return (west + 180) * 16384 + math.floor((lat + 90) * ROWS_A_DEGREE) * 8 + column
end

---Gives the path of that tile's `.stg` file.
---@param lat number
---@param lon number
---@return string
function tiles.path(lat, lon)
  local south, west = math.floor(lat), column_of(lat, lon)
  local block = tiles.format(south - south % 10, west - west % 10)
  return ("%s/%s/%d.stg"):format(block, tiles.format(south, west), tiles.index(lat, lon))
end

return tiles
