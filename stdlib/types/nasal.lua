---@meta

---Doors, lights, filters, hour meters and saved state.
aircraft = require "aircraft"
---Single bits of whole numbers.
bits = require "bits"
---What FlightGear's keys and joystick buttons call.
controls = require "controls"
---Positions and angles.
geo = require "geo"
---Tips for the pilot.
gui = require "gui"
---The message log.
screen = require "screen"
