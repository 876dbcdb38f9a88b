<?xml version="1.0" encoding="UTF-8"?>
<!-- Just enough of a JSBSim model to stand on its wheels, with an engine of each common kind. -->
<fdm_config name="parked" version="2.0" release="PRODUCTION">
  <metrics>
    <wingarea unit="FT2">150</wingarea><wingspan unit="FT">30</wingspan><chord unit="FT">5</chord>
  </metrics>
  <mass_balance>
    <ixx unit="SLUG*FT2">1000</ixx><iyy unit="SLUG*FT2">1500</iyy><izz unit="SLUG*FT2">2000</izz>
    <emptywt unit="LBS">2000</emptywt>
    <location name="CG" unit="IN"><x>0</x><y>0</y><z>0</z></location>
  </mass_balance>
  <ground_reactions>
    <contact type="BOGEY" name="nose">
      <location unit="IN"><x>-60</x><y>0</y><z>-40</z></location>
      <static_friction>0.8</static_friction><dynamic_friction>0.5</dynamic_friction><rolling_friction>0.02</rolling_friction>
      <spring_coeff unit="LBS/FT">4000</spring_coeff><damping_coeff unit="LBS/FT/SEC">1000</damping_coeff>
      <retractable>1</retractable>
    </contact>
    <contact type="BOGEY" name="left">
      <location unit="IN"><x>20</x><y>-50</y><z>-40</z></location>
      <static_friction>0.8</static_friction><dynamic_friction>0.5</dynamic_friction><rolling_friction>0.02</rolling_friction>
      <spring_coeff unit="LBS/FT">4000</spring_coeff><damping_coeff unit="LBS/FT/SEC">1000</damping_coeff>
      <retractable>1</retractable>
    </contact>
    <contact type="BOGEY" name="right">
      <location unit="IN"><x>20</x><y>50</y><z>-40</z></location>
      <static_friction>0.8</static_friction><dynamic_friction>0.5</dynamic_friction><rolling_friction>0.02</rolling_friction>
      <spring_coeff unit="LBS/FT">4000</spring_coeff><damping_coeff unit="LBS/FT/SEC">1000</damping_coeff>
      <retractable>1</retractable>
    </contact>
  </ground_reactions>
  <propulsion>
    <engine file="piston"><feed>0</feed><thruster file="propeller"><location unit="IN"><x>0</x><y>0</y><z>0</z></location></thruster></engine>
    <engine file="turbine"><feed>0</feed><thruster file="direct"><location unit="IN"><x>0</x><y>0</y><z>0</z></location></thruster></engine>
    <tank type="FUEL"><location unit="IN"><x>0</x><y>0</y><z>0</z></location><capacity unit="LBS">150</capacity><contents unit="LBS">100</contents></tank>
    <tank type="FUEL"><location unit="IN"><x>0</x><y>0</y><z>0</z></location><capacity unit="LBS">150</capacity><contents unit="LBS">100</contents></tank>
  </propulsion>
  <aerodynamics><axis name="LIFT"/></aerodynamics>
</fdm_config>
