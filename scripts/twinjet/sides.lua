-- Whatever the aircraft has two of is written once, for each of these.

---@class Side
---@field name string
---@field index integer of its engine, tank and hydraulic system
---@field other string the opposite side's name

---@type Side[]
return {
  { name = "left", index = 0, other = "right" },
  { name = "right", index = 1, other = "left" },
}
