<?xml version="1.0" encoding="UTF-8"?>
<!-- A vehicle's autopilot, for a simulator that speaks MontiSim's adapter protocol. -->
<PropertyList>
  <lua>
    <autopilot>
      <file>autopilot.lua</file>
    </autopilot>
  </lua>
</PropertyList>
