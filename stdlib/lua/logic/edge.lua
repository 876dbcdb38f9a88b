-- True for the one tick in which its input rises, or falls. Its first input is no edge.
local T = require "datatype"
local component = require "component"

return component.define {
  name = "logic.edge",
  inputs = { input = T.BOOLEAN },
  outputs = { rising = T.BOOLEAN, falling = T.BOOLEAN },
  update = function(self)
    local input = self.inputs.input
    self.outputs.rising, self.outputs.falling = input and self.last == false, not input and self.last == true
    self.last = input
  end,
}
