local gallons = 0
for _, tank in ipairs(props.globals:getNode("/link"):getChildren("tank")) do
  gallons = gallons + tank:getValue("gal")
end
print(("aircraft=%s theirs=%s ours=%s gallons=%d"):format(
  getprop("/sim/aircraft"), getprop("/link/theirs"), getprop("/link/ours"), gallons))

setlistener("/controls/flight/aileron", function(node) setprop("/link/made/doubled", 2 * node:getValue()) end)

addcommand("greet", function(arguments)
  setprop("/link/copied", arguments:getValue("label"))
  gui.popupTip("tip for " .. arguments:getValue("label"))
end)

props.globals:getNode("/link/scratch", true):remove()

local heard, last_time, told = 0, nil, false
setprop("/link/count", 0)
setlistener("/link/count", function() heard = heard + 1 end)

maketimer(0, function()
  local count = getprop("/link/count")
  if count < 120 then
    setprop("/link/count", count + 1)
    if count == 119 then print("counted 120, heard " .. heard) end
  end
  if props.globals:getNode("/link/late") then setprop("/link/saw-late", getprop("/link/late")) end
  if getprop("/link/fight") then setprop("/systems/electrical/volts", 99) end
end):start()

maketimer(0.2, function()
  local now = getprop("/sim/time/elapsed-sec")
  if now == last_time and not told then
    told = true
    print("simulated time stands still")
  end
  last_time = now
end):start()
