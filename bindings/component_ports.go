package bindings

import (
	"maps"

	lua "github.com/yuin/gopher-lua"

	"github.com/propscript/propscript/component"
	"github.com/propscript/propscript/internal/lua51"
	"github.com/propscript/propscript/internal/spell"
	"github.com/propscript/propscript/tree"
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

// inputSnapshot stands in for self.inputs during an update. It holds the plain
// inputs in a table, which Lua reads much faster than it calls a metamethod.
type inputSnapshot struct {
	inputs        *lua.LUserData
	class, during *lua.LTable
	values        *lua.LTable
	leaves        []snapshotLeaf
}

type snapshotLeaf struct {
	name string
	node *tree.Node
	last tree.Value
}

func (c *componentAPI) newInputSnapshot(inputs *lua.LUserData) *inputSnapshot {
	L := c.vm.L
	s := &inputSnapshot{inputs: inputs, class: c.sectionClass, during: L.CreateTable(0, 2), values: L.CreateTable(0, 0)}
	for _, port := range inputs.Value.(*section).ports {
		if spec := port.Spec(); spec.Direction == component.Input && !port.GivesList() && !port.Property().Compound() {
			s.leaves = append(s.leaves, snapshotLeaf{name: spec.Name, node: port.Property().Node()})
		}
	}
	s.values.Metatable = c.newTable(function("__index", func(a args) int {
		a.Set(1, inputs)
		return c.readPort(a)
	}))
	s.during.RawSetString("__index", s.values)
	s.during.RawSetString("__newindex", s.class.RawGetString("__newindex"))
	return s
}

func (s *inputSnapshot) take() {
	for i := range s.leaves {
		leaf := &s.leaves[i]
		if v := leaf.node.Value(); v != leaf.last {
			leaf.last = v
			s.values.RawSetString(leaf.name, toLua(nil, v))
		}
	}
	s.inputs.Metatable = s.during
}

func (s *inputSnapshot) drop() { s.inputs.Metatable = s.class }
