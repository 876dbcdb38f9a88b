package bindings

import (
	"maps"

	lua "github.com/yuin/gopher-lua"

	"github.com/propscript/propscript/component"
	"github.com/propscript/propscript/internal/lua51"
	"github.com/propscript/propscript/internal/spell"
)

// section is an instance's self.inputs, self.outputs or self.state.
type section struct {
	definition *definition
	instance   *component.Instance
	ports      []*component.Port
	direction  component.Direction
}

func (s *section) hint(name string) string { return spell.Hint(name, maps.Keys(s.definition.ports)) }

// indexedPort returns the port that a metamethod's section and key name.
func indexedPort(a args) (*component.Port, *portInfo) {
	s := receiver[*section](a, "component's ports")
	name, _ := a.Get(2).(lua.LString)
	info := s.definition.ports[string(name)]
	switch {
	case info == nil:
		lua51.Raise(a.L, "%s has no %s %s%s", s.instance, s.direction, lua51.Describe(a.Get(2)), s.hint(string(name)))
	case info.direction != s.direction:
		lua51.Raise(a.L, "%s has no %s %q: it is in self.%s", s.instance, s.direction, name, portSections[info.direction])
	}
	return s.ports[info.position], info
}

func (c *componentAPI) readPort(a args) int {
	port, info := indexedPort(a)
	if port.GivesList() {
		return a.Return(c.typeAPI().listToLua(a.L, info.typ, port.List()))
	}
	return a.Return(c.read(a.L, port.Property().Node()))
}

func writePort(a args) int {
	port, info := indexedPort(a)
	var err error
	if v, ok := scalar(a.Get(3)); ok && !port.Property().Compound() {
		err = port.SetLeaf(v)
	} else {
		a.Name = port.String()
		err = port.Set(fromLua(a, info.typ, a.Get(3)))
	}
	if err != nil {
		lua51.Raise(a.L, "%v", countingFromOne(err))
	}
	return 0
}
