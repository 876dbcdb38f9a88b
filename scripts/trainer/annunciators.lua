-- The warning lights, which need power themselves.
local T = require "datatype"
local component = require "component"

local LOW_VOLTS, LOW_FUEL_GAL, LOW_OIL_RPM = 24.5, 5, 400

component.define {
  name = "annunciators",
  inputs = { powered = T.BOOLEAN, bus_volts = T.Q, left_gal_us = T.Q, right_gal_us = T.Q, rpm = T.Q },
  outputs = { low_voltage = T.BOOLEAN, low_fuel = T.BOOLEAN, low_oil_pressure = T.BOOLEAN },
  update = function(self)
    local inputs, lit = self.inputs, self.outputs
    lit.low_voltage = inputs.powered and inputs.bus_volts < LOW_VOLTS
    lit.low_fuel = inputs.powered and math.min(inputs.left_gal_us, inputs.right_gal_us) < LOW_FUEL_GAL
    lit.low_oil_pressure = inputs.powered and inputs.rpm < LOW_OIL_RPM
  end,
}.new("/instrumentation/annunciators"):wire {
  powered = "/systems/electrical/annunciators/powered",
  bus_volts = "/systems/electrical/volts",
  left_gal_us = "/consumables/fuel/tank[0]/level-gal_us",
  right_gal_us = "/consumables/fuel/tank[1]/level-gal_us",
  rpm = "/engines/active-engine/rpm",
}
