<?xml version="1.0" encoding="UTF-8"?>
<!-- A single-engine trainer, cold and dark. Property names are those of FlightGear's c172p. -->
<PropertyList>
  <sim>
    <description type="string">Single-engine trainer</description>
  </sim>

  <controls>
    <switches>
      <master-bat type="bool">false</master-bat>
      <master-alt type="bool">false</master-alt>
      <master-avionics type="bool">false</master-avionics>
      <magnetos type="int">0</magnetos>
      <starter type="bool">false</starter>
    </switches>
    <engines>
      <current-engine>
        <throttle type="double">0</throttle>
        <mixture type="double">1</mixture>
      </current-engine>
    </engines>
    <fuel>
      <selector type="string">BOTH</selector>
    </fuel>
    <flight>
      <flaps type="double">0</flaps>
    </flight>
    <lighting>
      <beacon type="bool">false</beacon>
      <nav-lights type="bool">false</nav-lights>
      <strobe type="bool">false</strobe>
      <landing-lights type="bool">false</landing-lights>
      <taxi-light type="bool">false</taxi-light>
    </lighting>
    <anti-ice>
      <pitot-heat type="bool">false</pitot-heat>
    </anti-ice>
    <!-- true is pushed in -->
    <circuit-breakers>
      <master type="bool">true</master>
      <bcnlt type="bool">true</bcnlt>
      <navlt type="bool">true</navlt>
      <strobe type="bool">true</strobe>
      <landing type="bool">true</landing>
      <pitot-heat type="bool">true</pitot-heat>
      <turn-coordinator type="bool">true</turn-coordinator>
      <flaps type="bool">true</flaps>
      <instr type="bool">true</instr>
      <radio2 type="bool">true</radio2>
      <radio4 type="bool">true</radio4>
      <autopilot type="bool">true</autopilot>
    </circuit-breakers>
  </controls>

  <engines>
    <active-engine>
      <rpm type="double">0</rpm>
    </active-engine>
  </engines>

  <lua>
    <electrical><file>electrical.lua</file></electrical>
    <fuel><file>fuel.lua</file></fuel>
    <engine><file>engine.lua</file></engine>
    <flaps><file>flaps.lua</file></flaps>
    <lights><file>lights.lua</file></lights>
    <annunciators><file>annunciators.lua</file></annunciators>
  </lua>
</PropertyList>
