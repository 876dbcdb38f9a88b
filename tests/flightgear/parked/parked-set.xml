<?xml version="1.0" encoding="UTF-8"?>
<!-- An aircraft with no properties of its own, so that its tree is FlightGear's alone. -->
<PropertyList>
  <sim>
    <description>Parked</description>
    <aero>parked</aero>
    <!-- An aircraft brings its own electrical system. -->
    <systems><electrical><path/></electrical></systems>
    <!-- There is no scenery, and wheels would sink in the sea. -->
    <fdm><surface><override-level type="int">1</override-level></surface></fdm>
  </sim>
</PropertyList>
