package tree_test

import (
	"testing"

	"github.com/propscript/propscript/tree"
)

func FuzzPath(f *testing.F) {
	for _, path := range []string{
		"", "/", ".", "..", "../..", "../../..", "/a/b[2]/c", "a//b/./../c", "b[0]", "b[007]", "b[2147483647]", "b[2147483648]",
		"b[-1]", "b[+1]", "b[", "b[]", "b[1]x", "b[1][2]", "[1]", "1a", "a b", "höhe", "a\x00", "_x.y-z", "new/../new[1]/",
	} {
		f.Add(path)
	}
	f.Fuzz(func(t *testing.T, path string) {
		root := tree.New()
		from, _ := root.Ensure("/a/b[2]")
		before, lookupErr := from.Lookup(path)
		if required, err := from.Require(path); required != before || (err == nil) != (before != nil) {
			t.Fatalf("Require gave %v, %v, and Lookup %v", required, err, before)
		}
		node, err := from.Ensure(path)
		if err != nil {
			if node != nil || before != nil || from.Find(path) != nil {
				t.Fatalf("a node for a path that is refused: %v", err)
			}
			return
		}
		if lookupErr != nil || before != nil && before != node {
			t.Fatalf("Ensure gave %v, and Lookup %v, %v", node, before, lookupErr)
		}
		if from.Find(path) != node || root.Find(node.String()) != node {
			t.Fatalf("%v is not found again", node)
		}
		if node.Remove() && root.Find(node.String()) != nil {
			t.Fatalf("%v is found after its removal", node)
		}
	})
}
