<PropertyList>
  <nasal><aliases><script>
    for (var i = 0; i &lt; 200; i += 1) {
      var out = props.globals.getNode("/bench/out[" ~ i ~ "]", 1);
      out.setDoubleValue(0);
      props.globals.getNode("/bench/back[" ~ i ~ "]", 1).alias(out);
    }
  </script></aliases></nasal>
</PropertyList>
