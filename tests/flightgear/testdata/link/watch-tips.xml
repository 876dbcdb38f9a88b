<PropertyList>
  <nasal><tips><script>
    setlistener("/sim/signals/fdm-initialized", func {
      removecommand("show-message");
      addcommand("show-message", func(tip) setprop("/link/tip", tip.getValue("label") ~ " after " ~ getprop("/link/copied")));
    });
  </script></tips></nasal>
</PropertyList>
