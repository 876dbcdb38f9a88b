package bindings

import (
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/propscript/propscript/internal/lua51"
	"github.com/propscript/propscript/internal/spell"
)

// options reads a table of named settings, in which a misspelled name is an error.
type options struct {
	args
	table *lua.LTable
}

// readOptions lets the table start with that many items that have no name.
func readOptions(a args, table *lua.LTable, unnamed int, known ...string) options {
	for key := range lua51.Pairs(table) {
		if position, ok := key.(lua.LNumber); ok && position >= 1 && position <= lua.LNumber(unnamed) {
			continue
		}
		if name := key.String(); !slices.Contains(known, name) {
			a.Fail("got the key %s, want one of %s%s", lua51.Describe(key), strings.Join(known, ", "), spell.Hint(name, slices.Values(known)))
		}
	}
	return options{a, table}
}

// option returns a setting, or the zero T if it is not there.
func option[T lua.LValue](o options, name, want string) T {
	v := o.table.RawGetString(name)
	value, ok := v.(T)
	if !ok && v != lua.LNil {
		o.Fail("%s: got %s, want %s", name, lua51.Describe(v), want)
	}
	return value
}

func (o options) has(name string) bool { return o.table.RawGetString(name) != lua.LNil }

func (o options) text(name string) string { return string(option[lua.LString](o, name, "a string")) }

func (o options) number(name string) float64 {
	return float64(option[lua.LNumber](o, name, "a number"))
}

func (o options) flag(name string) bool {
	if number, ok := o.table.RawGetString(name).(lua.LNumber); ok {
		return number != 0
	}
	return bool(option[lua.LBool](o, name, "true or false"))
}

// about makes errors say what, inside the arguments, they are about.
func about(a args, subject string) args {
	a.Name += ": " + subject
	return a
}
