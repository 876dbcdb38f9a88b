-- Interpolates between points, given as { x, y }.
local T = require "datatype"
local component = require "component"

local axis = require "control.axis"

return component.define {
  name = "control.table_1d",
  params = { points = T.dyn_vector(T.VEC2, 10000) },
  inputs = { input = T.Q },
  outputs = { output = T.Q },
  init = function(self)
    self.marks = {}
    for i, point in ipairs(self.params.points) do self.marks[i] = point[1] end
    axis.check("control.table_1d.new: the x of the points", self.marks)
  end,
  update = function(self)
    local points, below, above, share = self.params.points, axis.locate(self.marks, self.inputs.input)
    self.outputs.output = points[below][2] * (1 - share) + points[above][2] * share
  end,
}
