package generic

import (
	"encoding/binary"

	"github.com/propscript/propscript/tree"
)

// A layout describes the records of one direction. Socket goroutines read it,
// so only a chunk's node changes after loading.
type layout struct {
	chunks []*chunk

	longest int // of a record
	tooLong error

	varSeparator, lineSeparator string
	preamble, postamble         string

	binary       bool
	order        byteOrder
	footer       footer
	magic        uint32
	recordLength int
}

type byteOrder interface {
	binary.ByteOrder
	binary.AppendByteOrder
}

type footer int

const (
	noFooter footer = iota
	lengthFooter
	magicFooter
)

const (
	footerBytes = 4
	fixedOne    = 1 << 16 // Fixed-point numbers are 16.16.
)

type kind int

const (
	intKind kind = iota
	boolKind
	byteKind
	wordKind
	floatKind
	fixedKind
	doubleKind
	stringKind
)

// size is the bytes that a binary field takes, less a string's text.
func (k kind) size() int {
	switch k {
	case boolKind, byteKind:
		return 1
	case wordKind:
		return 2
	case doubleKind:
		return 8
	}
	return 4
}

func (k kind) isInteger() bool { return k == intKind || k == byteKind || k == wordKind }

// A chunk is one field of a record.
type chunk struct {
	kind     kind
	root     *tree.Node
	path     string
	node     *tree.Node // nil for a constant or literal text
	constant tree.Value
	format   format

	factor, offset, min, max float64
	relative, wrap           bool
}

// property returns the chunk's node, made afresh if a script removed it.
func (c *chunk) property() (*tree.Node, error) {
	if c.node.Removed() {
		node, err := c.root.Ensure(c.path)
		if err != nil {
			return nil, err
		}
		c.node = node
	}
	return c.node, nil
}
