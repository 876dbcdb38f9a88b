package bindings

import (
	"strings"
	"unsafe"

	"github.com/propscript/propscript/tree"
)

// recentPaths answers a lookup from the root without hashing the path. Scripts
// pass the very same strings tick after tick, so a string's address picks the slot.
type recentPaths [512]struct {
	path string
	node *tree.Node
}

func slot(path string) uint32 {
	const goldenRatio = 0x9e3779b9
	return uint32(uintptr(unsafe.Pointer(unsafe.StringData(path)))) * goldenRatio >> (32 - 9)
}

func (r *recentPaths) get(path string) *tree.Node {
	if entry := &r[slot(path)]; entry.path == path && entry.node != nil && !entry.node.Removed() {
		return entry.node
	}
	return nil
}

func (r *recentPaths) put(path string, node *tree.Node) {
	// A path with ".." can go stale while its node stays in the tree.
	if !strings.Contains(path, "..") {
		entry := &r[slot(path)]
		entry.path, entry.node = path, node
	}
}
