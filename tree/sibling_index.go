package tree

import (
	"iter"
	"maps"
	"slices"
)

// Up to this many children, a scan is as quick as a map and takes no memory.
const fewChildren = 8

// siblingIndex finds a child in constant time. Index 0 is kept apart because
// most names have no other, and a map for each would triple a node's size.
type siblingIndex struct {
	zeroth map[string]*Node
	others map[string]*series
}

// series holds the children of one name whose index is not 0.
type series struct {
	nodes   map[int32]*Node
	ceiling int32 // No index is higher. After a removal it may be unused.
}

func newSiblingIndex(children iter.Seq[*Node]) *siblingIndex {
	x := &siblingIndex{zeroth: map[string]*Node{}, others: map[string]*series{}}
	for child := range children {
		x.add(child)
	}
	return x
}

func (x *siblingIndex) find(name string, index int32) *Node {
	if index == 0 {
		return x.zeroth[name]
	}
	if s := x.others[name]; s != nil {
		return s.nodes[index]
	}
	return nil
}

func (x *siblingIndex) all(name string) []*Node {
	var nodes []*Node
	if n := x.zeroth[name]; n != nil {
		nodes = append(nodes, n)
	}
	if s := x.others[name]; s != nil {
		nodes = slices.AppendSeq(nodes, maps.Values(s.nodes))
	}
	return nodes
}

func (x *siblingIndex) add(n *Node) {
	if n.index == 0 {
		x.zeroth[n.name] = n
		return
	}
	s := x.others[n.name]
	if s == nil {
		s = &series{nodes: map[int32]*Node{}, ceiling: n.index}
		x.others[n.name] = s
	}
	s.nodes[n.index] = n
	s.ceiling = max(s.ceiling, n.index)
}

func (x *siblingIndex) remove(n *Node) {
	if n.index == 0 {
		delete(x.zeroth, n.name)
		return
	}
	s := x.others[n.name]
	delete(s.nodes, n.index)
	if len(s.nodes) == 0 {
		delete(x.others, n.name)
	}
}

func (x *siblingIndex) nextIndex(name string) int {
	next := 0
	if x.zeroth[name] != nil {
		next = 1
	}
	if s := x.others[name]; s != nil {
		next = max(next, int(s.highest())+1)
	}
	return next
}

// highest counts down from the ceiling, but never for longer than a scan takes.
func (s *series) highest() int32 {
	for range len(s.nodes) {
		if s.nodes[s.ceiling] != nil {
			return s.ceiling
		}
		s.ceiling--
	}
	s.ceiling = slices.Max(slices.Collect(maps.Keys(s.nodes)))
	return s.ceiling
}
