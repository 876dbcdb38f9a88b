package propertylist

// counters holds a number for each name. Most elements have few kinds of child, and then need no map.
type counters struct {
	used  int
	names [6]string
	first [6]int
	rest  map[string]*int
}

// of returns a name's counter, which starts at 0.
func (c *counters) of(name string) *int {
	for i := range c.used {
		if c.names[i] == name {
			return &c.first[i]
		}
	}
	if c.used < len(c.names) {
		c.names[c.used] = name
		c.used++
		return &c.first[c.used-1]
	}
	if c.rest == nil {
		c.rest = map[string]*int{}
	}
	if c.rest[name] == nil {
		c.rest[name] = new(int)
	}
	return c.rest[name]
}
