-- Moves toward its command at a fixed rate, and stalls without power or pressure.
local T = require "datatype"
local component = require "component"

return component.define {
  name = "actuator",
  params = {
    travel_sec = { T.Q, above = 0 }, -- from 0 to 1
    min_volts = { T.Q, default = 0, min = 0 },
    min_psi = { T.Q, default = 0, min = 0 },
  },
  inputs = { command_norm = T.Q, volts = T.Q, pressure_psi = T.Q, serviceable = { T.BOOLEAN, default = true } },
  outputs = { moving = T.BOOLEAN, stalled = T.BOOLEAN },
  state = { position_norm = T.Q },
  update = function(self, dt)
    local inputs, params, position = self.inputs, self.params, self.state.position_norm
    local command = math.max(0, math.min(1, inputs.command_norm))
    local driven = inputs.serviceable and inputs.volts >= params.min_volts and inputs.pressure_psi >= params.min_psi
    if driven and position ~= command then
      local step = dt / params.travel_sec
      -- A rounding error short of the end is the end.
      local arrives = math.abs(command - position) <= step + 1e-9
      position = arrives and command or position + (command > position and step or -step)
      self.state.position_norm = position
    end
    self.outputs.moving, self.outputs.stalled = driven and position ~= command, not driven and position ~= command
  end,
}
