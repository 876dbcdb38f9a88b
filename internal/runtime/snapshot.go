package runtime

import (
	"slices"

	"github.com/propscript/propscript/component"
	"github.com/propscript/propscript/tree"
)

// reloading keeps the scripts that go on from hearing a default that is given again.
type reloading struct {
	defaults map[*tree.Node]tree.Value
	before   []*Owner
}

func newReloading(s snapshot, before []*Owner) *reloading {
	r := &reloading{map[*tree.Node]tree.Value{}, before}
	for _, held := range s {
		if held.isDefault {
			r.defaults[held.node] = held.value
		}
	}
	return r
}

func (r *reloading) restates(e tree.Event, hearer *Owner) bool {
	return r != nil && e.Kind == tree.Written && r.defaults[e.Node] == e.Node.Stored() && slices.Contains(r.before, hearer)
}

// snapshot holds a tree's values from before a reload.
type snapshot []heldValue

type heldValue struct {
	node      *tree.Node
	value     tree.Value
	isDefault bool // A port or a declaration gave it, and nobody has written it.
}

func takeSnapshot(root *tree.Node) (s snapshot) {
	for node := range root.Descendants() {
		if !node.Tied() && node.AliasTarget() == nil {
			p, whole := component.PropertyOf(node), component.PropertyOf(node.Parent())
			s = append(s, heldValue{node, node.Stored(), p != nil && !p.Given() && (whole == nil || !whole.Compound())})
		}
	}
	return s
}

// clearDefaults lets an edited default take effect. Clear refuses a property that is still typed.
func (s snapshot) clearDefaults() {
	for _, held := range s {
		if held.isDefault {
			_ = held.node.Clear()
		}
	}
}

// fillGaps gives back the defaults that nobody has replaced.
func (s snapshot) fillGaps() {
	for _, held := range s {
		if held.isDefault && held.node.Type() == tree.None {
			held.put()
		}
	}
}

// restore undoes what a failed version has written, as far as the tree lets it.
func (s snapshot) restore() {
	for _, held := range s {
		if held.node.Stored() != held.value {
			held.put()
		}
	}
	s.clearDefaults()
}

func (held heldValue) put() {
	if held.node.Stored().Type() != held.value.Type() {
		_ = held.node.Clear()
	}
	if held.value.Type() != tree.None && !held.node.Removed() {
		_ = held.node.Set(held.value) // A refusal means that it now belongs to someone else.
	}
}
