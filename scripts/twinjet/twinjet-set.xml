<?xml version="1.0" encoding="UTF-8"?>
<!-- A twin-engined jet, cold and dark on the ground. Of each pair, the first is the left. -->
<PropertyList>
  <sim>
    <description type="string">Twinjet</description>
  </sim>

  <controls>
    <electric>
      <battery-switch type="bool">false</battery-switch>
      <apu-generator type="bool">false</apu-generator>
      <galley type="bool">true</galley>
      <engine><generator type="bool">false</generator></engine>
      <engine><generator type="bool">false</generator></engine>
    </electric>
    <apu><master type="bool">false</master><starter type="bool">false</starter></apu>
    <engines>
      <engine><master type="bool">false</master><starter type="bool">false</starter></engine>
      <engine><master type="bool">false</master><starter type="bool">false</starter></engine>
    </engines>
    <fuel>
      <crossfeed type="bool">false</crossfeed>
      <tank><boost-pump type="bool">false</boost-pump></tank>
      <tank><boost-pump type="bool">false</boost-pump></tank>
    </fuel>
    <hydraulic>
      <system><engine-pump type="bool">true</engine-pump><electric-pump type="bool">false</electric-pump></system>
      <system><engine-pump type="bool">true</engine-pump><electric-pump type="bool">false</electric-pump></system>
    </hydraulic>
    <gear>
      <lever type="string">DOWN</lever>
      <gravity-drop type="bool">false</gravity-drop>
    </gear>
    <caution><reset type="bool">false</reset></caution>
    <procedures><start type="bool">false</start></procedures>
  </controls>

  <!-- The squat switch: true with weight on the wheels. -->
  <gear><wow type="bool">true</wow></gear>

  <lua>
    <electrical><file>electrical.lua</file></electrical>
    <fuel><file>fuel.lua</file></fuel>
    <engines><file>engines.lua</file></engines>
    <hydraulics><file>hydraulics.lua</file></hydraulics>
    <gear><file>gear.lua</file></gear>
    <caution><file>caution.lua</file></caution>
    <procedures><file>procedures.lua</file></procedures>
  </lua>
</PropertyList>
