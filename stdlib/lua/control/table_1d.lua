local T = require "datatype"
local component = require "component"

local axis = require "control.axis"

---Interpolates between points, given as { x, y }.
---Beyond its ends it holds their values.
---@class control.table_1d: Component
---@field new fun(root: Property, params: control.table_1d.params): control.table_1d Makes an instance
---@field wire fun(self: Component, ports: control.table_1d.ports): control.table_1d Connects ports by name

---What `new` takes.
---@class control.table_1d.params: Options
---@field points number[][] Up to 10,000 of `{ x, y }`, with x rising

---What `wire` takes.
---@class control.table_1d.ports: Options
---@field input? Wire Input: x (default 0)
---@field output? Wire Output: y

return component.define({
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
}) --[[@as control.table_1d]]
