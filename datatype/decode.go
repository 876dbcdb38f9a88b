package datatype

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"math"
)

// Decode reads the binary form of exactly one value. A short vector is padded
// with its element's zero value. The error is an [*Error] that gives the offset.
func (t *Type) Decode(data []byte) (any, error) {
	d := decoder{data: data, budget: t.within.budget()}
	v, err := d.value(t)
	if err == nil && d.offset < len(data) {
		err = problem("the value ends at offset %d, with %s left over", d.offset, byteCount(len(data)-d.offset))
	}
	if err != nil {
		return nil, err
	}
	return v, nil
}

type decoder struct {
	data   []byte
	offset int
	budget
}

func byteCount(n int) string {
	if n == 1 {
		return "1 byte"
	}
	return fmt.Sprintf("%d bytes", n)
}

func (e *Error) at(offset int) *Error {
	if e != nil {
		e.Problem += fmt.Sprintf(", at offset %d", offset)
	}
	return e
}

// unsigned reads a big-endian number of that many bytes.
func (d *decoder) unsigned(size int, what string) (uint64, *Error) {
	rest := d.data[d.offset:]
	if len(rest) < size {
		return 0, problem("got %s, want %d for %s", byteCount(len(rest)), size, what).at(d.offset)
	}
	var padded [8]byte
	d.offset += copy(padded[8-size:], rest)
	return binary.BigEndian.Uint64(padded[:]), nil
}

// charge counts parts before they are made, since padding needs no input.
func (d *decoder) charge(parts int64) *Error { return d.spend(parts).at(d.offset) }

func (d *decoder) value(t *Type) (any, *Error) {
	if err := d.charge(t.ownParts); err != nil {
		return nil, err
	}
	switch start := d.offset; t.kind {
	case KindQ:
		bits, err := d.unsigned(8, t.name)
		return math.Float64frombits(bits), err
	case KindZ, KindN, KindN1:
		bits, err := d.unsigned(4, t.name)
		if err != nil {
			return nil, err
		}
		return int(int32(bits)), t.checkWhole(float64(int32(bits))).at(start)
	case KindBoolean:
		bits, err := d.unsigned(1, t.name)
		return bits != 0, err
	case KindEmpty:
		return nil, nil
	case KindEnum:
		return d.variant(t)
	case KindStruct:
		return d.record(t)
	case KindPacket:
		return d.packet(t)
	case KindVector, KindDynamicVector:
		count, err := d.unsigned(2, "a vector's count")
		if err != nil {
			return nil, err
		}
		if int(count) > t.size {
			return nil, problem("got the count %d, want at most %d", count, t.size).at(start)
		}
		return d.list(t, int(count))
	}
	return d.list(t, t.size)
}

func (d *decoder) variant(t *Type) (any, *Error) {
	start, size := d.offset, 1
	if t.isWide() {
		size = 2
	}
	index, err := d.unsigned(size, "an enum")
	if err != nil {
		return nil, err
	}
	if int(index) >= len(t.members) {
		return nil, problem("got the variant number %d, want 0 to %d", index, len(t.members)-1).at(start)
	}
	return t.members[index], nil
}

func (d *decoder) list(t *Type, count int) (any, *Error) {
	var items []any // Grown item by item, because a count may lie.
	for i := range count {
		var item any
		var err *Error
		if t.kind == KindMatrix {
			d.left--
			item, err = d.list(t.element, t.element.size)
		} else {
			item, err = d.value(t.element)
		}
		if err != nil {
			return nil, err.inside(i)
		}
		items = append(items, item)
	}
	length := t.size
	if t.kind == KindDynamicVector {
		length = count
	}
	if err := d.charge(int64(length-count) * t.element.zeroParts); err != nil {
		return nil, err
	}
	return t.finishList(items, length), nil
}

func (d *decoder) record(t *Type) (any, *Error) {
	fields := make(map[string]any, len(t.fields))
	for _, field := range t.fields {
		value, err := d.value(field.Type)
		if err != nil {
			return nil, err.inside(field.Name)
		}
		fields[field.Name] = value
	}
	return fields, nil
}

func (d *decoder) packet(t *Type) (any, *Error) {
	address, _, ended := bytes.Cut(d.data[d.offset:], []byte{0})
	if !ended {
		return nil, problem("no 0 byte ends it").at(d.offset).inside("address")
	}
	if err := d.charge(int64(len(address) / partSize)); err != nil {
		return nil, err.inside("address")
	}
	d.offset += len(address) + 1
	payload, err := d.value(t.element)
	return Message{string(address), payload}, err.inside("payload")
}
