package datatype_test

import (
	"bytes"
	"testing"

	dt "github.com/propscript/propscript/datatype"
	"github.com/propscript/propscript/limits"
)

// Small values keep each try quick.
var small = dt.Within{limits.ValueSize: 16 << 10, limits.TypeDepth: 8}

func seeds(add func(typ *dt.Type, value any)) {
	for _, typ := range []*dt.Type{
		dt.Q, dt.N1, dt.C, dt.Boolean, dt.Empty, report, lever, route,
		must(dt.Matrix(dt.Z, 2, 3)), must(dt.Packet(fix)), must(dt.Vector(lever, 3)), must(dt.Matrix(route, 2, 0)),
	} {
		add(typ, typ.Zero())
	}
	add(must(dt.DynamicVector(must(dt.Packet(dt.Empty)), 9)), []any{dt.Message{Address: "tower"}})
}

func FuzzJSON(f *testing.F) {
	seeds(func(typ *dt.Type, value any) {
		f.Add(typ.JSON(dt.Plain), must(typ.ToJSON(value, dt.Plain)), false)
		f.Add(typ.JSON(dt.MontiSim), must(typ.ToJSON(value, dt.MontiSim)), true)
	})
	f.Add(fix.JSON(dt.Plain), []byte("\xef\xbb\xbf"+`{"satellites": 7e0, "position": [-0, 1e308]}`), false)
	f.Fuzz(func(t *testing.T, typeText, valueText []byte, montiSim bool) {
		dialect := map[bool]dt.Dialect{true: dt.MontiSim}[montiSim]
		typ, err := small.Parse(typeText)
		if err != nil {
			return
		}
		if again := must(dt.Parse(typ.JSON(dialect))); !again.Equal(typ) {
			t.Fatalf("%s came back as %s", typ, again)
		}
		if value, err := typ.FromJSON(valueText, dialect); err == nil {
			again := must(typ.FromJSON(must(typ.ToJSON(value, dialect)), dialect))
			if !bytes.Equal(must(typ.Encode(nil, value)), must(typ.Encode(nil, again))) {
				t.Fatalf("%s: %v came back as %v", typ, value, again)
			}
		}
	})
}

func FuzzBinary(f *testing.F) {
	seeds(func(typ *dt.Type, value any) { f.Add(typ.JSON(dt.Plain), must(typ.Encode(nil, value))) })
	f.Add(route.JSON(dt.Plain), []byte{0, 0})
	f.Fuzz(func(t *testing.T, typeText, data []byte) {
		typ, err := small.Parse(typeText)
		if err != nil {
			return
		}
		if value, err := typ.Decode(data); err == nil {
			encoded := must(typ.Encode(nil, value))
			if again := must(typ.Decode(encoded)); !bytes.Equal(encoded, must(typ.Encode(nil, again))) {
				t.Fatalf("%s: %s came back as %s", typ, must(typ.Format(value)), must(typ.Format(again)))
			}
		}
	})
}
