package tree

import "strings"

const (
	cacheCapacity = 1 << 15 // Twice the nodes of a large aircraft.
	maxCachedPath = 256
)

// pathCache remembers where lookups ended. A removal does not touch it: an
// entry is checked on use, so that scripts which remove nodes all the time keep
// their other lookups fast.
type pathCache struct {
	fromRoot  map[string]*Node // Apart from the rest because a string key hashes faster.
	fromOther map[relativePath]*Node
	load      int // Entries made, plus removed nodes that entries may keep alive.
}

type relativePath struct {
	from *Node
	path string
}

func (c *pathCache) get(from *Node, path string) *Node {
	var found *Node
	if from.parent == nil {
		found = c.fromRoot[path]
	} else {
		found = c.fromOther[relativePath{from, path}]
	}
	if found == nil || found.detached {
		return nil
	}
	return found
}

func (c *pathCache) put(from *Node, path string, found *Node) {
	// A path with ".." depends on nodes that are not ancestors of its end.
	if found.detached || len(path) > maxCachedPath || strings.Contains(path, "..") {
		return
	}
	c.charge(1)
	if c.fromRoot == nil {
		c.fromRoot, c.fromOther = map[string]*Node{}, map[relativePath]*Node{}
	}
	key := strings.Clone(path)
	if from.parent == nil {
		c.fromRoot[key] = found
	} else {
		c.fromOther[relativePath{from, key}] = found
	}
}

// charge starts afresh when the cache is full, which bounds its memory.
func (c *pathCache) charge(amount int) {
	if c.load += amount; c.load > cacheCapacity {
		*c = pathCache{}
	}
}
