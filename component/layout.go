package component

import (
	"strings"

	"github.com/propscript/propscript/datatype"
	"github.com/propscript/propscript/tree"
)

// The names of a list's nodes. Saved trees hold them, so they cannot change.
const (
	itemName  = "item"
	countName = "count"
)

// slot is where one part of a compound value lives.
type slot struct {
	name  string
	index int
	typ   *datatype.Type
	step  any // in a datatype.Error's path
}

func isCompound(typ *datatype.Type) bool {
	return typ != nil && (typ.Element() != nil || typ.Kind() == datatype.KindStruct)
}

func isPacket(typ *datatype.Type) bool { return typ.Kind() == datatype.KindPacket }

func nodeName(name string) string { return strings.ReplaceAll(name, "_", "-") }

// layout returns the slots of a compound type, by position.
func layout(typ *datatype.Type) func(i int) slot {
	fields := typ.Fields()
	return func(i int) slot {
		switch typ.Kind() {
		case datatype.KindStruct:
			return slot{nodeName(fields[i].Name), 0, fields[i].Type, fields[i].Name}
		case datatype.KindPacket:
			return []slot{{"address", 0, nil, "address"}, {"payload", 0, typ.Element(), "payload"}}[i]
		case datatype.KindC:
			return slot{[]string{"re", "im"}[i], 0, datatype.Q, i}
		case datatype.KindVec2, datatype.KindVec3:
			return slot{"xyz"[i : i+1], 0, datatype.Q, i}
		}
		return slot{itemName, i, typ.Element(), i}
	}
}

// fixedLength returns how many parts every value of a compound type has.
func fixedLength(typ *datatype.Type) int {
	switch typ.Kind() {
	case datatype.KindStruct:
		return len(typ.Fields())
	case datatype.KindPacket:
		return 2
	case datatype.KindDynamicVector:
		return 0
	}
	return typ.Size()
}

// split returns a checked compound value's parts by position.
func split(typ *datatype.Type, v any) (parts []any) {
	switch v := v.(type) {
	case datatype.Message:
		return []any{v.Address, v.Payload}
	case map[string]any:
		for _, field := range typ.Fields() {
			parts = append(parts, v[field.Name])
		}
		return parts
	}
	return datatype.Items(v)
}

// join undoes split.
func join(typ *datatype.Type, parts []any) any {
	switch {
	case isPacket(typ):
		return datatype.Message{Address: parts[0].(string), Payload: parts[1]}
	case typ.Kind() == datatype.KindStruct:
		fields := make(map[string]any, len(parts))
		for i, field := range typ.Fields() {
			fields[field.Name] = parts[i]
		}
		return fields
	case typ.Element() == datatype.Q:
		numbers := make([]float64, len(parts))
		for i, part := range parts {
			numbers[i] = part.(float64)
		}
		return numbers
	}
	return parts
}

func toTree(leaf any) tree.Value {
	switch leaf := leaf.(type) {
	case float64:
		return tree.DoubleValue(leaf)
	case int:
		return tree.IntValue(int32(leaf))
	case bool:
		return tree.BoolValue(leaf)
	case string:
		return tree.StringValue(leaf)
	}
	return tree.Value{}
}

func fromTree(typ *datatype.Type, v tree.Value) any {
	if typ == nil {
		return v.String()
	}
	switch typ.Kind() {
	case datatype.KindQ:
		return v.Float()
	case datatype.KindBoolean:
		return v.Bool()
	case datatype.KindEnum:
		return v.String()
	case datatype.KindEmpty:
		return nil
	}
	return int(v.Int())
}
