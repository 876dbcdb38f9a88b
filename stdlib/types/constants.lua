---@meta

---Degrees to radians.
D2R = math.pi / 180
---Radians to degrees.
R2D = 1 / D2R
---Feet to metres.
FT2M = 0.3048
---Metres to feet.
M2FT = 1 / FT2M
---Inches to metres.
IN2M = 0.0254
---Metres to inches.
M2IN = 1 / IN2M
---Nautical miles to metres.
NM2M = 1852
---Metres to nautical miles.
M2NM = 1 / NM2M
---Knots to metres a second.
KT2MPS = 0.5144444444
---Metres a second to knots.
MPS2KT = 1 / KT2MPS
---Feet a second to knots.
FPS2KT = 0.5924838012958964
---Knots to feet a second.
KT2FPS = 1 / FPS2KT
---Pounds to kilograms.
LB2KG = 0.45359237
---Kilograms to pounds.
KG2LB = 1 / LB2KG
---US gallons to litres.
GAL2L = 3.785411784
---Litres to US gallons.
L2GAL = 1 / GAL2L
