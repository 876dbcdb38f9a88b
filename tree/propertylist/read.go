// Package propertylist reads and writes FlightGear's PropertyList XML, by the
// rules of SimGear 2020.3.
package propertylist

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/propscript/propscript/internal/confine"
	"github.com/propscript/propscript/tree"
)

const (
	maxSize         = 64 << 20
	maxDepth        = 256
	maxIncludeDepth = 64
)

// Position is a line of a file.
type Position struct {
	File string
	Line int
}

// String returns "file:line".
func (p Position) String() string { return fmt.Sprintf("%s:%d", p.File, p.Line) }

// wrap places an error, unless it already has a place.
func (p Position) wrap(err error) error {
	if _, placed := errors.AsType[*Error](err); placed {
		return err
	}
	return &Error{p, err}
}

// Error is a fault or a warning at a line of a file.
type Error struct {
	Position
	Err error
}

func (e *Error) Error() string { return fmt.Sprintf("%s: %v", e.Position, e.Err) }

// Unwrap returns the cause.
func (e *Error) Unwrap() error { return e.Err }

// Reader loads PropertyList files into a tree. The zero value is ready to use.
type Reader struct {
	// Root is where includes are looked for, after the including file's folder.
	Root string
	// ReadFile reads files and their includes. It defaults to [os.ReadFile];
	// give one that refuses other folders when the XML is not trusted.
	ReadFile func(name string) ([]byte, error)
	// Warn hears of what is skipped, such as a write to a protected node.
	Warn func(*Error)
	// Defined hears where each node is defined, once its element has ended.
	Defined func(*tree.Node, Position)
}

// Load merges a file into the subtree at into. After an error, which is an
// [*Error] unless the file cannot be read, the nodes before it stay.
func (r Reader) Load(into *tree.Node, file string) error {
	data, err := r.readFile(file)
	if err != nil {
		return err
	}
	return r.Parse(into, file, data)
}

// Parse is [Reader.Load] for a file's bytes. The name is for messages and for
// finding includes.
func (r Reader) Parse(into *tree.Node, file string, data []byte) error {
	return (&load{Reader: r}).parse(into, file, data, 0)
}

func (r Reader) readFile(name string) ([]byte, error) {
	if r.ReadFile != nil {
		return r.ReadFile(name)
	}
	return os.ReadFile(name)
}

// load is the state that a file shares with all that it includes.
type load struct {
	Reader
	files []string // The chain of includes being read.
	size  int
}

func (l *load) parse(into *tree.Node, file string, data []byte, depth int) error {
	l.files = append(l.files, filepath.Clean(file))
	defer func() { l.files = l.files[:len(l.files)-1] }()
	if err := l.charge(len(data)); err != nil {
		return Position{file, 1}.wrap(err)
	}
	text, err := decode(file, data)
	if err != nil {
		return err
	}
	s := scanner{builder: &builder{load: l, into: into, outerDepth: depth}, at: Position{File: file}}
	return s.scanDocument(text)
}

func (l *load) include(into *tree.Node, name string, from Position, depth int) error {
	file, data, err := confine.Search(l.readFile, name, filepath.Dir(from.File), l.Root)
	switch {
	case errors.Is(err, fs.ErrNotExist) && l.Root == "":
		return fmt.Errorf("cannot include %q: %w; if it is in FlightGear's data, name that folder with --root", name, err)
	case err != nil:
		return fmt.Errorf("cannot include %q: %w", name, err)
	}
	if first := slices.Index(l.files, file); first >= 0 {
		return fmt.Errorf("includes form a cycle: %s -> %s", strings.Join(l.files[first:], " -> "), file)
	}
	if len(l.files) > maxIncludeDepth {
		return fmt.Errorf("includes nest more than %d deep", maxIncludeDepth)
	}
	return l.parse(into, file, data, depth)
}

func (l *load) charge(bytes int) error {
	if l.size += bytes; l.size > maxSize {
		return fmt.Errorf("larger than %d MiB with its entities and includes", maxSize>>20)
	}
	return nil
}

func (l *load) warn(at Position, err error) {
	if l.Warn != nil {
		l.Warn(&Error{at, err})
	}
}
