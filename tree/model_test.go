package tree_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/propscript/propscript/internal/seeded"
	"github.com/propscript/propscript/tree"
)

// naive is a tree with no index and no cache.
type naive struct {
	real     *tree.Node
	parent   *naive
	children []*naive
}

func step(n *tree.Node) string { return fmt.Sprintf("%s[%d]", n.Name(), n.Index()) }

func (n *naive) find(path string) *naive {
	for part := range strings.SplitSeq(path, "/") {
		if part == ".." {
			n = n.parent
		} else if i := slices.IndexFunc(n.children, func(c *naive) bool { return step(c.real) == part }); i >= 0 {
			n = n.children[i]
		} else {
			n = nil
		}
		if n == nil {
			return nil
		}
	}
	return n
}

func TestLookupsAgreeWithANaiveTree(t *testing.T) {
	name, index := rapid.SampledFrom([]string{"a", "b"}), rapid.IntRange(0, 6)
	part := rapid.OneOf(rapid.Just(".."), rapid.Custom(func(t *rapid.T) string {
		return fmt.Sprintf("%s[%d]", name.Draw(t, "name"), index.Draw(t, "index")%2)
	}))
	seeded.Check(t, func(t *rapid.T) {
		all := []*naive{{real: tree.New()}}
		pick := func() *naive { return all[rapid.IntRange(0, len(all)-1).Draw(t, "node")] }
		var asked []func()
		t.Repeat(map[string]func(*rapid.T){
			"add": func(t *rapid.T) {
				parent, name := pick(), name.Draw(t, "name")
				for range rapid.IntRange(1, 6).Draw(t, "count") {
					want := index.Draw(t, "least") / 3
					child, _ := parent.real.AddChild(name, want)
					for _, sibling := range parent.children {
						if sibling.real.Name() == name {
							want = max(want, sibling.real.Index()+1)
						}
					}
					if child.Index() != want {
						t.Fatalf("added %s, want index %d", child, want)
					}
					all = append(all, &naive{real: child, parent: parent})
					parent.children = append(parent.children, all[len(all)-1])
				}
			},
			"remove": func(*rapid.T) {
				if n := pick(); n.real.Remove() {
					n.parent.children = slices.DeleteFunc(n.parent.children, func(c *naive) bool { return c == n })
				}
			},
			"ask from now on": func(t *rapid.T) {
				from, path := pick(), strings.Join(rapid.SliceOfN(part, 1, 3).Draw(t, "path"), "/")
				asked = append(asked, func() {
					if got, want := from.real.Find(path), from.find(path); (got != nil) != (want != nil) || want != nil && got != want.real {
						t.Fatalf("%s from %s: got %v, want %v", path, from.real, got, want)
					}
				})
			},
			"": func(t *rapid.T) {
				for _, ask := range asked {
					ask()
				}
				for _, n := range all {
					if !slices.EqualFunc(slices.Collect(n.real.Children()), n.children, func(a *tree.Node, b *naive) bool { return a == b.real }) {
						t.Fatalf("the children of %s are out of order", n.real)
					}
				}
			},
		})
	})
}
