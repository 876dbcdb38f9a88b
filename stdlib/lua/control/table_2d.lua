-- Interpolates in a grid, given as a list of values for each row.
local T = require "datatype"
local component = require "component"

local axis = require "control.axis"

local Numbers = T.dyn_vector(T.Q, 1000)

return component.define {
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
}
