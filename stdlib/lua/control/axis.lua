-- One axis of a table.
local axis = {}

---@param what string
---@param marks number[]
function axis.check(what, marks)
  if #marks == 0 then error(what .. " is empty") end
  for i, mark in ipairs(marks) do
    if not (math.abs(mark) < math.huge and (i == 1 or mark > marks[i - 1])) then -- luacheck: ignore 581
      error(("%s must rise, but item %d is %s"):format(what, i, mark))
    end
  end
end

---Beyond its ends, an axis holds the end's value.
---@param marks number[]
---@param x number
---@return integer below
---@return integer above
---@return number share how far x is from the one toward the other
function axis.locate(marks, x)
  local above = 1
  while above < #marks and marks[above] < x do above = above + 1 end
  if above == 1 or marks[above] <= x then return above, above, 0 end
  return above - 1, above, (x - marks[above - 1]) / (marks[above] - marks[above - 1])
end

return axis
