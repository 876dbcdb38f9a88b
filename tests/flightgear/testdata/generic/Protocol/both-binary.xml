<?xml version="1.0"?>
<!-- Both sides send /generic/sent and receive into /generic/binary. FlightGear gets a word's byte order wrong, so there is none. -->
<PropertyList>
  <generic>
    <output>
      <binary_mode>true</binary_mode>
      <binary_footer>magic,0x12345678</binary_footer>
      <chunk><node>/generic/sent/count</node><type>int</type></chunk>
      <chunk><node>/generic/sent/on</node><type>bool</type></chunk>
      <chunk><node>/generic/sent/ratio</node><type>float</type></chunk>
      <chunk><node>/generic/sent/angle</node><type>double</type></chunk>
      <chunk><node>/generic/sent/ratio</node><type>fixed</type><factor>-0.3</factor></chunk>
      <chunk><node>/generic/sent/ratio</node><type>byte</type><factor>-3</factor></chunk>
      <chunk><node>/generic/sent/frequency</node><type>int</type><factor>100</factor></chunk>
    </output>
    <input>
      <binary_mode>true</binary_mode>
      <binary_footer>magic,0x12345678</binary_footer>
      <chunk><node>/generic/binary/count</node><type>int</type></chunk>
      <chunk><node>/generic/binary/on</node><type>bool</type></chunk>
      <chunk><node>/generic/binary/ratio</node><type>float</type></chunk>
      <chunk><node>/generic/binary/angle</node><type>double</type></chunk>
      <chunk><node>/generic/binary/fixed</node><type>fixed</type></chunk>
      <chunk><node>/generic/binary/byte</node><type>byte</type></chunk>
      <chunk><node>/generic/binary/frequency</node><type>int</type></chunk>
    </input>
  </generic>
</PropertyList>
