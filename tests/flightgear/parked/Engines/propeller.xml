<propeller name="propeller">
  <ixx>2</ixx><diameter unit="IN">72</diameter><numblades>2</numblades>
  <table name="C_THRUST" type="internal"><tableData>
    0 0.05
    1 0
  </tableData></table>
  <table name="C_POWER" type="internal"><tableData>
    0 0.05
    1 0
  </tableData></table>
</propeller>
