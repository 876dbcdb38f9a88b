<turbine_engine name="turbine">
  <milthrust>500</milthrust>
  <function name="IdleThrust"><value>0.05</value></function>
  <function name="MilThrust"><value>1</value></function>
</turbine_engine>
