package datatype

import (
	"errors"

	"github.com/propscript/propscript/limits"
)

// Within makes types that keep to [limits.TypeDepth], and whose values keep to
// [limits.ValueSize]. The functions of the same names use the default limits.
type Within limits.Set

// Vector is [Within.Vector].
func Vector(element *Type, size int) (*Type, error) { return Within(nil).Vector(element, size) }

// DynamicVector is [Within.DynamicVector].
func DynamicVector(element *Type, maxSize int) (*Type, error) {
	return Within(nil).DynamicVector(element, maxSize)
}

// Matrix is [Within.Matrix].
func Matrix(element *Type, rows, columns int) (*Type, error) {
	return Within(nil).Matrix(element, rows, columns)
}

// Enum is [Within.Enum].
func Enum(name string, variants ...string) (*Type, error) { return Within(nil).Enum(name, variants...) }

// Struct is [Within.Struct].
func Struct(name string, fields ...Field) (*Type, error) { return Within(nil).Struct(name, fields...) }

// Packet is [Within.Packet].
func Packet(payload *Type) (*Type, error) { return Within(nil).Packet(payload) }

// Parse is [Within.Parse].
func Parse(data []byte) (*Type, error) { return Within(nil).Parse(data) }

// A value's size is counted in parts: each number, list, record and so on is one.
const partSize = 8

func (w Within) mostParts() int64 { return limits.Set(w).Of(limits.ValueSize) / partSize }

func (w Within) tooLarge(what string) *Error {
	return refusal(limits.Set(w).Exceeded(limits.ValueSize, what+" would be larger than %s"))
}

func (w Within) checkDepth(depth int64) *Error {
	if depth > limits.Set(w).Of(limits.TypeDepth) {
		return refusal(limits.Set(w).Exceeded(limits.TypeDepth, "types nest more than %s deep"))
	}
	return nil
}

// measure finishes a type whose zero value holds that many copies of each part.
func (w Within) measure(t *Type, copies int, parts ...*Type) (*Type, error) {
	// A long name counts too, since it is printed for every value.
	const freeName = 64
	t.within, t.ownParts, t.typeParts = w, 1, 1
	for _, name := range append([]string{t.name}, t.members...) {
		extra := int64(max(len(name)-freeName, 0) / partSize)
		if t.kind == KindEnum {
			t.ownParts, t.typeParts = max(t.ownParts, 1+extra), t.typeParts+1+extra
		} else {
			t.ownParts, t.typeParts = t.ownParts+extra, t.typeParts+extra
		}
	}
	t.zeroParts = t.ownParts
	most := w.mostParts()
	for _, part := range parts {
		if part == nil {
			return nil, errors.New("got nil, want a type")
		}
		t.depth = max(t.depth, part.depth+1)
		t.typeParts = min(t.typeParts+part.typeParts, most+1)
		t.zeroParts = min(t.zeroParts+int64(copies)*part.zeroParts, most+1)
	}
	if t.zeroParts > most {
		return nil, w.tooLarge("its values")
	} else if t.typeParts > most {
		return nil, w.tooLarge("the type")
	} else if err := w.checkDepth(t.depth); err != nil {
		return nil, err
	}
	return t, nil
}

// budget counts the parts of one value.
type budget struct {
	within Within
	left   int64
}

func (w Within) budget() budget { return budget{w, w.mostParts()} }

func (b *budget) spend(parts int64) *Error {
	if b.left -= parts; b.left < 0 {
		return b.within.tooLarge("the value")
	}
	return nil
}
