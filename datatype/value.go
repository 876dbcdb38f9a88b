package datatype

import "reflect"

// Check returns a copy of v in its first form, or an [*Error] if it is not of the type.
func (t *Type) Check(v any) (any, error) { return t.normalize(encoder{}, v) }

// normalize goes through the binary form, so that there is one set of rules.
func (t *Type) normalize(e encoder, v any) (any, error) {
	e.budget = t.within.budget()
	if err := e.value(t, v); err != nil {
		return nil, err
	}
	return t.Decode(e.out)
}

// CheckNumber is [Type.Check] for a number, without the cost of a copy.
func (t *Type) CheckNumber(f float64) error {
	switch t.kind {
	case KindQ:
		return nil
	case KindZ, KindN, KindN1:
		return t.checkWhole(f).orNil()
	}
	return t.mismatch(f)
}

// CheckVariant is [Type.Check] for a string, without the cost of a copy.
func (t *Type) CheckVariant(variant string) error {
	if _, known := t.index[variant]; !known || t.kind != KindEnum {
		return t.mismatch(variant)
	}
	return nil
}

// Zero returns the type's least value: 0, 1 for N1, false, an enum's first
// variant, an empty dynamic vector, or what is made of these.
func (t *Type) Zero() any {
	switch t.kind {
	case KindQ:
		return 0.0
	case KindZ, KindN:
		return 0
	case KindN1:
		return 1
	case KindBoolean:
		return false
	case KindEmpty:
		return nil
	case KindEnum:
		return t.members[0]
	case KindPacket:
		return Message{Payload: t.element.Zero()}
	case KindStruct:
		fields := make(map[string]any, len(t.fields))
		for _, field := range t.fields {
			fields[field.Name] = field.Type.Zero()
		}
		return fields
	case KindDynamicVector:
		return t.finishList(nil, 0)
	}
	return t.finishList(nil, t.size)
}

// finishList pads items to a length, and gives them the list's first form.
func (t *Type) finishList(items []any, length int) any {
	if t.element.kind == KindQ {
		numbers := make([]float64, length)
		for i, item := range items {
			numbers[i] = item.(float64)
		}
		return numbers
	}
	if items == nil {
		items = make([]any, 0, length)
	}
	for len(items) < length {
		items = append(items, t.element.Zero())
	}
	return items
}

// Items returns the items of a list in its first form.
func Items(list any) []any {
	numbers, isNumbers := list.([]float64)
	if !isNumbers {
		items, _ := list.([]any)
		return items
	}
	items := make([]any, len(numbers))
	for i, number := range numbers {
		items[i] = number
	}
	return items
}

func asNumber(v any) (float64, bool) {
	if f, ok := v.(float64); ok {
		return f, true
	}
	switch number := reflect.ValueOf(v); {
	case number.CanFloat():
		return number.Float(), true
	case number.CanInt():
		return float64(number.Int()), true
	case number.CanUint():
		return float64(number.Uint()), true
	}
	return 0, false
}

// list reads any slice or array. The first forms are read without allocating.
type list struct {
	numbers []float64
	items   []any
	length  int
}

func asList(v any) (list, bool) {
	switch v := v.(type) {
	case []float64:
		return list{numbers: v, length: len(v)}, true
	case []any:
		return list{items: v, length: len(v)}, true
	}
	sequence := reflect.ValueOf(v)
	if kind := sequence.Kind(); kind != reflect.Slice && kind != reflect.Array {
		return list{}, false
	}
	return list{items: reflectItems(sequence), length: sequence.Len()}, true
}

func reflectItems(sequence reflect.Value) []any {
	// Reading from a copy keeps every caller's argument off the heap.
	items := make([]any, sequence.Len())
	copied := reflect.MakeSlice(reflect.SliceOf(sequence.Type().Elem()), len(items), len(items))
	reflect.Copy(copied, sequence)
	for i := range items {
		items[i] = copied.Index(i).Interface()
	}
	return items
}

func (l list) at(i int) any {
	if l.numbers != nil {
		return l.numbers[i]
	}
	return l.items[i]
}
