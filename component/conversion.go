package component

import (
	"errors"
	"fmt"

	"github.com/propscript/propscript/datatype"
	"github.com/propscript/propscript/internal/units"
	"github.com/propscript/propscript/tree"
)

// unitOf goes by the node's name, or else by that of a port whose path it is.
func unitOf(node *tree.Node) (units.Unit, bool) {
	unit, known := units.Of(node.Name())
	if p := PropertyOf(node); !known && p != nil && p == p.whole.top && p.whole.terminal != nil {
		if t := p.whole.terminal; t.maker != nil {
			return units.Of(t.maker.spec.Name)
		} else if len(t.readers) > 0 {
			return units.Of(t.readers[0].spec.Name)
		}
	}
	return unit, known
}

// findConversion returns nil where values pass as they are.
func findConversion(from, to *tree.Node, typ *datatype.Type, allowed bool) (func(float64) float64, error) {
	fromUnit, fromKnown := unitOf(from)
	toUnit, toKnown := unitOf(to)
	switch {
	case allowed && (!fromKnown || !toKnown):
		return nil, errors.New("convert = true needs a unit at the end of both names, such as -ft and -m")
	case !fromKnown || !toKnown || fromUnit == toUnit:
		return nil, nil
	}
	convert, err := units.Converter(fromUnit, toUnit)
	for typ.IsList() {
		typ = typ.Element()
	}
	switch {
	case err != nil:
		return nil, fmt.Errorf("the units differ: %w", err)
	case typ != datatype.Q:
		return nil, fmt.Errorf("the units differ: %s and %s, and only Q and lists of it can be converted", fromUnit.Name, toUnit.Name)
	case !allowed:
		return nil, fmt.Errorf("the units differ: %s and %s; give { convert = true } to convert", fromUnit.Name, toUnit.Name)
	}
	return convert, nil
}

// converted changes a list in place.
func converted(v any, convert func(float64) float64) any {
	switch v := v.(type) {
	case float64:
		return convert(v)
	case []float64:
		for i, f := range v {
			v[i] = convert(f)
		}
	case []any:
		for _, item := range v {
			converted(item, convert)
		}
	}
	return v
}
