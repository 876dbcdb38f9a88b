-- A PID controller. The derivative is of the measurement, so a new setpoint gives no kick.
local T = require "datatype"
local component = require "component"

return component.define {
  name = "control.pid",
  params = {
    kp = T.Q,
    ki = { T.Q, default = 0 },
    kd = { T.Q, default = 0 },
    min = { T.Q, default = -1 },
    max = { T.Q, default = 1 },
    derivative_lag_sec = { T.Q, default = 0.1, above = 0 },
  },
  inputs = { setpoint = T.Q, measured = T.Q, enabled = { T.BOOLEAN, default = true } },
  outputs = { output = T.Q },
  state = { integral = T.Q },
  init = function(self)
    if self.params.min >= self.params.max then error("control.pid.new: min must be below max") end
  end,
  update = function(self, dt)
    local params, measured = self.params, self.inputs.measured
    if not self.inputs.enabled then
      self.last, self.state.integral, self.outputs.output = nil, 0, math.max(params.min, math.min(params.max, 0))
      return
    end
    if not self.last then
      self.last, self.slope = measured, 0
    elseif dt > 0 then
      local slope = (measured - self.last) / dt
      self.last, self.slope = measured, slope + (self.slope - slope) * math.exp(-dt / params.derivative_lag_sec)
    end
    local miss, integral = self.inputs.setpoint - measured, self.state.integral
    local direct = params.kp * miss - params.kd * self.slope
    -- The integral may grow only until the output meets a limit, so it cannot wind up.
    local lowest, highest = math.min(integral, params.min - direct), math.max(integral, params.max - direct)
    integral = math.max(lowest, math.min(highest, integral + params.ki * miss * dt))
    self.state.integral, self.outputs.output = integral, math.max(params.min, math.min(params.max, direct + integral))
  end,
}
