---Single bits of whole numbers. Bit 0 is the lowest.
---@class bits
local bits = {}

---The value of each bit, by its number from 0 to 31.
---@type table<integer, number>
bits.bit = {}
for place = 0, 31 do bits.bit[place] = 2 ^ place end

---@param place any
---@return number
local function weight(place)
  return bits.bit[place] or error("bits: got the bit " .. tostring(place) .. ", want 0 to 31")
end

---Tells whether a bit is 1.
---@param n number
---@param place integer
---@return boolean
function bits.test(n, place) return math.floor(math.abs(n) / weight(place)) % 2 == 1 end

---Gives n with a bit made 1 or 0.
---@param n number
---@param place integer
---@param on Flag
---@return number
function bits.switch(n, place, on)
  local wanted = (on and on ~= 0) and 1 or 0
  return n + (wanted - (bits.test(n, place) and 1 or 0)) * weight(place)
end

---Gives n with a bit made 1.
---@param n number
---@param place integer
---@return number
function bits.set(n, place) return bits.switch(n, place, true) end

---Gives n with a bit made 0.
---@param n number
---@param place integer
---@return number
function bits.clear(n, place) return bits.switch(n, place, false) end

---Gives n with a bit flipped.
---@param n number
---@param place integer
---@return number
function bits.toggle(n, place) return bits.switch(n, place, not bits.test(n, place)) end

---Writes a number in binary.
---@param n number
---@param width? integer pad with zeros to this many digits
---@return string
function bits.string(n, width)
  local _, length = math.frexp(n)
  local digits = {}
  for place = math.max(length, width or 1) - 1, 0, -1 do
    digits[#digits + 1] = math.floor(math.abs(n) / 2 ^ place) % 2
  end
  return table.concat(digits)
end

---Reads a number in binary.
---@param digits string
---@return number
function bits.value(digits)
  local n = 0
  for digit in tostring(digits):gmatch(".") do n = 2 * n + (digit == "0" and 0 or 1) end
  return n
end

return bits
