<PropertyList>
  <sim><systems><electrical><path type="string"></path></electrical></systems></sim>
</PropertyList>
