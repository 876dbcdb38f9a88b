local T = require "datatype"
local component = require "component"

local axis = require "control.axis"

local Numbers = T.dyn_vector(T.Q, 1000)

---Interpolates in a grid, given as a list of values for each row.
---Beyond its edges it holds their values.
---@class control.table_2d: Component
---@field new fun(root: Property, params: control.table_2d.params): control.table_2d Makes an instance
---@field wire fun(self: Component, ports: control.table_2d.ports): control.table_2d Connects ports by name

---What `new` takes.
---@class control.table_2d.params: Options
---@field rows number[] Up to 1,000 rising values of `row`
---@field columns number[] Up to 1,000 rising values of `column`
---@field values number[][] A list for each row, with a value for each column

---What `wire` takes.
---@class control.table_2d.ports: Options
---@field row? Wire Input: the place among `rows` (default 0)
---@field column? Wire Input: the place among `columns` (default 0)
---@field output? Wire Output: the value there

return component.define({
  name = "control.table_2d",
  params = { rows = Numbers, columns = Numbers, values = T.dyn_vector(Numbers, 1000) },
  inputs = { row = T.Q, column = T.Q },
  outputs = { output = T.Q },
  init = function(self)
    local params = self.params
    axis.check("control.table_2d.new: rows", params.rows)
    axis.check("control.table_2d.new: columns", params.columns)
    for i = 1, math.max(#params.rows, #params.values) do
      if not params.rows[i] or #(params.values[i] or {}) ~= #params.columns then
        error(("control.table_2d.new: values[%d]: want %d rows of %d values"):format(i, #params.rows, #params.columns))
      end
    end
  end,
  update = function(self)
    local params = self.params
    local top, bottom, down = axis.locate(params.rows, self.inputs.row)
    local left, right, across = axis.locate(params.columns, self.inputs.column)
    local upper, lower = params.values[top], params.values[bottom]
    self.outputs.output = (upper[left] * (1 - across) + upper[right] * across) * (1 - down)
      + (lower[left] * (1 - across) + lower[right] * across) * down
  end,
}) --[[@as control.table_2d]]
