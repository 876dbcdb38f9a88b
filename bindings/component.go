package bindings

import (
	"slices"

	lua "github.com/yuin/gopher-lua"

	"github.com/propscript/propscript/component"
	"github.com/propscript/propscript/internal/lua51"
)

// componentAPI is the module "component".
type componentAPI struct {
	*api
	portClass, sectionClass *lua.LTable
	portMethod, setField    *lua.LFunction
}

func (b *api) openComponent() *lua.LTable {
	c := &componentAPI{api: b}
	c.portClass = b.newClass("port", function("__tostring", func(a args) int {
		return a.Return(lua.LString("port: " + receiver[*component.Port](a, "port").String()))
	}))
	c.portClass.RawSetString("__index", b.newTable(function("port:node", func(a args) int {
		return a.Return(b.wrap(receiver[*component.Port](a, "port").Property().Node()))
	})))
	c.sectionClass = b.newClass("ports", function("__index", c.readPort), function("__newindex", writePort))
	c.portMethod = b.vm.NewFunction(function("component:port", c.port))
	c.setField = b.vm.NewFunction(function("component", setInstanceField))
	return b.newTable(function("component.define", c.define), function("component.connect", c.connect))
}

// newInstance returns a table that is free for the component's own fields. The
// fixed ones sit behind it, so that assigning to one can be refused.
func (c *componentAPI) newInstance(a args, d *definition) int {
	params := c.parameterValues(a, d)
	root, self := c.nodeOrPath(a, 1, "root"), a.L.CreateTable(0, 0)
	var update func(float64)
	var inputs *inputSnapshot
	if d.update != nil {
		callback, boxed := c.runtime.NewCallback(d.update, "the update of "+d.Name+" at", root), lua51.Integer(0)
		update = func(dt float64) {
			if boxed.(lua.LNumber) != lua.LNumber(dt) {
				boxed = lua.LNumber(dt)
			}
			inputs.take()
			callback.Call(self, boxed)
			inputs.drop()
		}
	}
	instance, err := c.runtime.Components().New(&d.Definition, root, update)
	a.Check(countingFromOne(err))

	fixed, metatable, ports := a.L.CreateTable(0, 5), a.L.CreateTable(0, 2), instance.Ports()
	for direction, name := range portSections {
		fixed.RawSetString(name, &lua.LUserData{Value: &section{d, instance, ports, component.Direction(direction)}, Metatable: c.sectionClass})
	}
	inputs = c.newInputSnapshot(fixed.RawGetString(portSections[component.Input]).(*lua.LUserData))
	fixed.RawSetString("params", params)
	fixed.RawSetString("root", c.wrap(root))
	metatable.RawSetString("__index", fixed)
	metatable.RawSetString("__newindex", c.setField)
	fixed.Metatable, self.Metatable = d.inherit, metatable

	drop, finished := c.runtime.Hold(instance), false
	defer func() {
		if !finished {
			drop()
		}
	}()
	if d.init != nil {
		lua51.CallForValue(a.L, d.init, self)
	}
	finished = true
	return a.Return(self)
}

func setInstanceField(a args) int {
	switch name, _ := lua51.AsString(a.Get(2)); {
	case slices.Contains(portSections[:], name):
		a.Fail("cannot replace self.%s: write its ports one by one", name)
	case name == "params" || name == "root" || name == "port":
		a.Fail("cannot replace self.%s", name)
	}
	a.L.RawSet(a.Table(1, "self"), a.Get(2), a.Get(3))
	return 0
}

func (c *componentAPI) port(a args) int {
	var s *section
	if a.Get(1).Type() == lua.LTTable {
		s, _ = unwrap[*section](a.L.GetField(a.Get(1), portSections[component.Input]))
	}
	if s == nil {
		a.Fail(`called on %s, want a component: call it with a colon, as in pump:port "volts"`, lua51.Describe(a.Get(1)))
	}
	name := a.Rest().String(1, "name")
	info := s.definition.ports[name]
	if info == nil {
		a.Fail("%s has no port %q%s", s.instance, name, s.hint(name))
	}
	return a.Return(&lua.LUserData{Value: s.ports[info.position], Metatable: c.portClass})
}

func (c *componentAPI) connect(a args) int {
	from, to := c.nodeOrPath(a, 1, "from"), c.nodeOrPath(a, 2, "to")
	if port, ok := unwrap[*component.Port](a.Get(1)); ok && port.Spec().Direction == component.Input {
		a.Fail("cannot connect %s to %s: the first is an input of %s, and the source comes first", from, to, port.Instance())
	}
	var link component.LinkOptions
	if a.Has(3) {
		o := readOptions(a, a.Table(3, "options"), 0, "convert", "delay")
		link = component.LinkOptions{Convert: o.flag("convert"), Delay: o.flag("delay")}
	}
	made, err := c.runtime.Components().Connect(from, to, link)
	a.Check(err)
	c.runtime.Hold(made)
	return 0
}
