package tree

import "fmt"

type tie struct {
	get func() Value
	set func(Value) error
}

func (t *tie) write(v Value) error {
	if t.set == nil {
		return ErrReadOnly
	}
	return t.set(v)
}

// TieFunc backs n with Go functions, in place of the value it had. The type of
// get's first result becomes the node's type, and set receives only that type.
// A nil set makes the node read-only. Listeners hear writes made through the
// tree, not changes made behind it.
func (n *Node) TieFunc(get func() Value, set func(Value) error) error {
	if n.Tied() || n.AliasTarget() != nil {
		return fmt.Errorf("%s is already tied, or an alias", n)
	}
	typ := get().typ
	if typ == None || typ == Unspecified {
		return fmt.Errorf("%s cannot be tied to a value of type %s", n, typ)
	}
	n.dropValue()
	n.typ = typ
	n.ensureRare().tie = &tie{get, set}
	return nil
}

// Tie backs n with a Go variable, as [Node.TieFunc] does. The variable keeps
// its value.
func Tie[T bool | int | int32 | int64 | float32 | float64 | string](n *Node, variable *T) error {
	switch p := any(variable).(type) {
	case *bool:
		return tieVariable(n, p, BoolValue, Value.Bool)
	case *int:
		return tieVariable(n, p, func(i int) Value { return LongValue(int64(i)) }, func(v Value) int { return int(v.Int()) })
	case *int32:
		return tieVariable(n, p, IntValue, func(v Value) int32 { return int32(v.Int()) })
	case *int64:
		return tieVariable(n, p, LongValue, Value.Int)
	case *float32:
		return tieVariable(n, p, FloatValue, func(v Value) float32 { return float32(v.Float()) })
	case *float64:
		return tieVariable(n, p, DoubleValue, Value.Float)
	default:
		return tieVariable(n, p.(*string), StringValue, Value.String)
	}
}

func tieVariable[T any](n *Node, variable *T, wrap func(T) Value, unwrap func(Value) T) error {
	return n.TieFunc(
		func() Value { return wrap(*variable) },
		func(v Value) error {
			*variable = unwrap(v)
			return nil
		})
}

// Tied reports whether Go code holds the node's value.
func (n *Node) Tied() bool { return n.rare != nil && n.rare.tie != nil }

// Untie makes a tied node an ordinary one that keeps the current value.
func (n *Node) Untie() {
	if n.Tied() {
		v := n.Stored()
		n.rare.tie = nil
		n.text, n.bits = v.text, v.bits
	}
}
