// Package datatype is MontiSim's DataType system: types that can be compared
// and sent as JSON, and values of them that can be checked, printed, and sent
// as JSON or binary.
//
// Values are plain Go values. Functions return the first form, and also take
// the others:
//
//	Q                 float64; any other Go number
//	Z, N, N1          int; any other Go number that is whole
//	BOOLEAN           bool
//	EMPTY             nil
//	enum              string
//	C, VEC2, VEC3     []float64; any other slice or array
//	vector, matrix    []float64 of Q, otherwise []any; any other slice or array
//	struct            map[string]any; a slice in the order of the fields
//	packet            Message; a slice of the address and the payload
//
// A matrix is a list of its rows. Types never change, so goroutines can share them.
package datatype

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode/utf8"
)

const maxSize = math.MaxUint16 // The binary form counts in 16 bits.

// Kind tells the basic types and the constructors apart.
type Kind uint8

// The kinds.
const (
	KindQ Kind = iota
	KindZ
	KindN
	KindN1
	KindC
	KindBoolean
	KindEmpty
	KindVec2
	KindVec3
	KindVector
	KindDynamicVector
	KindMatrix
	KindEnum
	KindStruct
	KindPacket
)

// Type is a set of values. Compare types with [Type.Equal].
type Type struct {
	kind    Kind
	name    string
	size    int
	element *Type
	members []string // variants, or the names of fields
	index   map[string]int
	fields  []Field

	within    Within
	depth     int64
	ownParts  int64 // what a value counts for, without its fields or items
	typeParts int64
	zeroParts int64
}

// Field is a member of a struct.
type Field struct {
	Name string
	Type *Type
}

// Message is the value of a packet.
type Message struct {
	Address string
	Payload any
}

// The basic types.
var (
	Q       = basic(KindQ, "Q", 0, nil)   // a real number
	Z       = basic(KindZ, "Z", 0, nil)   // a whole number of 32 bits
	N       = basic(KindN, "N", 0, nil)   // a Z from 0
	N1      = basic(KindN1, "N1", 0, nil) // a Z from 1
	C       = basic(KindC, "C", 2, Q)     // a complex number: the real, then the imaginary part
	Boolean = basic(KindBoolean, "BOOLEAN", 0, nil)
	Empty   = basic(KindEmpty, "EMPTY", 0, nil)
	Vec2    = basic(KindVec2, "VEC2", 2, Q)
	Vec3    = basic(KindVec3, "VEC3", 3, Q)
)

func basic(kind Kind, name string, size int, element *Type) *Type {
	return &Type{kind: kind, name: name, size: size, element: element, ownParts: 1, typeParts: 1, zeroParts: 1 + int64(size)}
}

// Vector returns the type of lists of exactly size elements.
func (w Within) Vector(element *Type, size int) (*Type, error) {
	return w.newList(KindVector, element, size, "size")
}

// DynamicVector returns the type of lists of up to maxSize elements.
func (w Within) DynamicVector(element *Type, maxSize int) (*Type, error) {
	return w.newList(KindDynamicVector, element, maxSize, "max_size")
}

// Matrix returns the type of lists of rows.
func (w Within) Matrix(element *Type, rows, columns int) (*Type, error) {
	row, err := w.newList(KindVector, element, columns, "columns")
	if err != nil {
		return nil, err
	}
	return w.newList(KindMatrix, row, rows, "rows")
}

func (w Within) newList(kind Kind, element *Type, size int, sizeName string) (*Type, error) {
	if size < 0 || size > maxSize {
		return nil, fmt.Errorf("%s: got %d, want 0 to %d", sizeName, size, maxSize)
	}
	t, copies := &Type{kind: kind, size: size, element: element}, size
	if kind == KindDynamicVector {
		copies = 0
	}
	return w.measure(t, copies, element)
}

// Enum returns the type whose values are the variants. The name may be empty.
func (w Within) Enum(name string, variants ...string) (*Type, error) {
	if len(variants) == 0 || len(variants) > maxSize+1 {
		return nil, fmt.Errorf("got %d variants, want 1 to %d", len(variants), maxSize+1)
	}
	t := &Type{kind: KindEnum, name: name, members: slices.Clone(variants)}
	if err := t.indexMembers("variant"); err != nil {
		return nil, err
	}
	return w.measure(t, 0)
}

// Struct returns the type of records. The order of the fields is part of it.
func (w Within) Struct(name string, fields ...Field) (*Type, error) {
	t := &Type{kind: KindStruct, name: name, fields: slices.Clone(fields)}
	var types []*Type
	for _, field := range fields {
		t.members, types = append(t.members, field.Name), append(types, field.Type)
	}
	if err := t.indexMembers("field"); err != nil {
		return nil, err
	}
	return w.measure(t, 1, types...)
}

// Packet returns the type of a payload with an address.
func (w Within) Packet(payload *Type) (*Type, error) {
	return w.measure(&Type{kind: KindPacket, element: payload}, 1, payload)
}

func (t *Type) indexMembers(what string) error {
	if !utf8.ValidString(t.name) {
		return fmt.Errorf("the name %q is not UTF-8", t.name)
	}
	t.index = make(map[string]int, len(t.members))
	for i, member := range t.members {
		if _, twice := t.index[member]; twice {
			return fmt.Errorf("%s %q is there twice", what, member)
		}
		if !utf8.ValidString(member) {
			return fmt.Errorf("%s %q is not UTF-8", what, member)
		}
		t.index[member] = i
	}
	return nil
}

// Kind returns the type's kind.
func (t *Type) Kind() Kind { return t.kind }

// Name returns the name of a basic type, struct or enum, or "".
func (t *Type) Name() string { return t.name }

// IsList reports whether values are lists: of a vector, a matrix, C, VEC2 or VEC3.
func (t *Type) IsList() bool { return t.element != nil && t.kind != KindPacket }

// Size returns the length of a list, or the greatest for a dynamic vector.
func (t *Type) Size() int { return t.size }

// Element returns the type of a list's items or a packet's payload, or nil. The
// items of a matrix are its rows, which are vectors.
func (t *Type) Element() *Type { return t.element }

// Fields returns a struct's fields in order.
func (t *Type) Fields() []Field { return slices.Clone(t.fields) }

// Variants returns an enum's variants in order.
func (t *Type) Variants() []string {
	if t.kind != KindEnum {
		return nil
	}
	return slices.Clone(t.members)
}

// Equal compares structure, with names, sizes and order.
func (t *Type) Equal(other *Type) bool {
	if t == other || t == nil || other == nil {
		return t == other
	}
	return t.kind == other.kind && t.name == other.name && t.size == other.size &&
		t.element.Equal(other.element) && slices.Equal(t.members, other.members) &&
		slices.EqualFunc(t.fields, other.fields, func(a, b Field) bool { return a.Type.Equal(b.Type) })
}

// String returns the whole type on one line, such as "struct Fix {position: VEC2, satellites: N}".
func (t *Type) String() string {
	switch t.kind {
	case KindVector:
		return fmt.Sprintf("vector(%s, %d)", t.element, t.size)
	case KindDynamicVector:
		return fmt.Sprintf("dyn_vector(%s, %d)", t.element, t.size)
	case KindMatrix:
		return fmt.Sprintf("matrix(%s, %d, %d)", t.element.element, t.size, t.element.size)
	case KindPacket:
		return fmt.Sprintf("packet(%s)", t.element)
	case KindEnum, KindStruct:
		members := make([]string, len(t.members))
		for i, member := range t.members {
			if members[i] = word(member); t.kind == KindStruct {
				members[i] += ": " + t.fields[i].Type.String()
			}
		}
		return t.title() + " {" + strings.Join(members, ", ") + "}"
	}
	return t.name
}

// title is "enum" or "struct", and the name if there is one.
func (t *Type) title() string {
	title := "struct"
	if t.kind == KindEnum {
		title = "enum"
	}
	if t.name == "" {
		return title
	}
	return title + " " + word(t.name)
}
