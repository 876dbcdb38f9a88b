package statefile

import (
	"bytes"
	"errors"
	"io"
	"path/filepath"
	"slices"

	"github.com/propscript/propscript/component"
	"github.com/propscript/propscript/internal/confine"
	"github.com/propscript/propscript/tree"
	"github.com/propscript/propscript/tree/propertylist"
)

// Save writes the nodes and all below them, and keeps what else the file holds.
// It leaves alone a file that [Read] refuses. A value that XML cannot hold is an
// error, but the others are saved.
func Save(folder, name string, nodes []*tree.Node) error {
	old, err := Read(filepath.Join(folder, name))
	if err != nil {
		return err
	}
	s := snapshot{State: State{values: tree.New()}, old: old, taken: map[string]bool{}}
	for _, node := range nodes {
		s.take(node)
	}
	s.keepOthers()
	text, err := s.encode()
	if err == nil && !bytes.Equal(text, old.text) {
		err = confine.WriteFile(folder, name, text)
	}
	return errors.Join(err, s.unfit)
}

type snapshot struct {
	State
	old   *State
	taken map[string]bool
	unfit error
}

func (s *snapshot) take(node *tree.Node) {
	path := node.Path()
	if s.taken[path] || node.Removed() {
		return
	}
	s.taken[path] = true
	// An alias that a script makes is not there yet when state is restored, so its target is saved.
	if target := node.AliasTarget(); target != nil && target.Root() == node.Root() {
		s.take(target)
	} else if p := component.PropertyOf(node); p != nil && p.Compound() && component.PropertyOf(node.Parent()) == nil {
		s.wholes = append(s.wholes, path)
	}
	v := node.Stored()
	if err := fitsXML(path, v); err != nil {
		s.unfit, v = errors.Join(s.unfit, err), s.old.values.Find(path).Value()
	}
	put(s.values, path, v)
	for child := range node.Children() {
		s.take(child)
	}
}

func fitsXML(path string, v tree.Value) error {
	alone := tree.New()
	put(alone, path, v)
	return propertylist.Write(io.Discard, alone)
}

func (s *snapshot) keepOthers() {
	walk(s.old.values, func(n *tree.Node) bool {
		if s.taken[n.Path()] {
			return false
		}
		if slices.Contains(s.old.wholes, n.Path()) {
			s.wholes = append(s.wholes, n.Path())
		}
		put(s.values, n.Path(), n.Stored())
		return true
	})
}
