package check

import (
	"fmt"
	"strings"

	"github.com/propscript/propscript/component"
	"github.com/propscript/propscript/internal/lua51"
	"github.com/propscript/propscript/tree"
)

type useKind int

const (
	asCondition useKind = iota
	asNumber
	comparedWith
	assigned
)

// use is what a script does with a property's value. Whether that is a mistake
// depends on the property's type, which is known only at the end.
type use struct {
	kind   useKind
	path   string
	at     lua51.Position
	word   string
	other  value // what it is compared with or set to
	number bool  // It was read with getnum.
}

func (c *checker) checkUses() {
	type onLine struct {
		at   lua51.Position
		path string
	}
	numeric := map[onLine]bool{}
	for _, u := range c.uses {
		numeric[onLine{u.at, u.path}] = numeric[onLine{u.at, u.path}] || u.kind == asNumber
	}
	for _, u := range c.uses {
		// In "getprop(p) and getprop(p) > 3", the first only asks whether it is there.
		if u.kind != asCondition || !numeric[onLine{u.at, u.path}] {
			c.checkUse(u)
		}
	}
}

func (c *checker) typeOf(path string) (*tree.Node, tree.Type) {
	node := c.runtime.Tree().Find(strings.ReplaceAll(path, "["+wildcard+"]", ""))
	if node != nil && node.Type() != tree.None {
		return node, node.Type()
	}
	if _, whole := steps(path); whole {
		if named := c.names.find(path); named != nil && len(named.kinds) == 1 {
			return node, map[kind]tree.Type{boolean: tree.Bool, number: tree.Double}[named.kinds[0]]
		}
	}
	return node, tree.None
}

func (c *checker) checkUse(u use) {
	node, typ := c.typeOf(u.path)
	if u.number && typ != tree.None {
		typ = tree.Double
	}
	path, declared := shown(u.path), component.PropertyOf(node)
	report := func(rule Rule, format string, arguments ...any) {
		c.report(u.at, u.word, rule, fmt.Sprintf(format, arguments...))
	}
	asNumeric := u.kind == asNumber || u.kind == comparedWith && u.other.kind == number
	asBoolean := u.kind == comparedWith && u.other.kind == boolean
	switch {
	case typ.IsNumeric() && u.kind == asCondition:
		report(NumberCondition, "%s is a number, and 0 is true in Lua: compare it, or use getbool", path)
	case typ.IsNumeric() && asBoolean:
		report(BoolNumber, "%s is a number, which never equals true or false: use getbool", path)
	case typ == tree.Bool && asNumeric:
		report(BoolNumber, "%s is BOOL, which reads as true or false and never as 1 or 0", path)
	case typ == tree.Unspecified && (u.kind == asCondition || asBoolean):
		report(UntypedValue, `%s has no type, so it reads as a string, and "false" is true in Lua: use getbool`, path)
	case typ == tree.Unspecified && asNumeric:
		report(UntypedValue, "%s has no type, so it reads as a string: use getnum", path)
	case declared != nil && u.other.constant && (u.kind == assigned || u.other.kind == text):
		if err := declared.CheckLeaf(u.other.toTree()); err != nil {
			report(WrongType, "%s: %v", path, err)
		}
	}
}
