<PropertyList>
  <link>
    <theirs>replaced</theirs>
    <ours>default</ours>
    <fight type="bool">false</fight>
  </link>
</PropertyList>
