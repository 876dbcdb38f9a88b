package component

import (
	"cmp"
	"maps"
	"slices"
)

// Ranks are spread out, so that vertices can move in between without renumbering.
const rankGap = 1 << 32

const (
	forward = iota
	backward
)

// vertex is an instance or a terminal. Data flows from lower ranks to higher.
type vertex struct {
	edges   [2][]*vertex // forward and backward
	rank    int64
	created int64
	seen    [2]int64 // the latest search to reach it, each way

	instance *Instance
	terminal *terminal
}

// flow keeps vertices in the order of the data flow while edges come and go.
type flow struct {
	vertices map[*vertex]struct{}
	created  int64
	searches int64
	highest  int64
}

func (f *flow) add(v *vertex) {
	f.created++
	f.highest += rankGap
	v.created, v.rank = f.created, f.highest
	f.vertices[v] = struct{}{}
}

func (f *flow) remove(v *vertex) { delete(f.vertices, v) }

func inFlowOrder(a, b *vertex) int {
	return cmp.Or(cmp.Compare(a.rank, b.rank), cmp.Compare(a.created, b.created))
}

// sorted returns all vertices in order, and spreads their ranks evenly.
func (f *flow) sorted() []*vertex {
	all := slices.SortedFunc(maps.Keys(f.vertices), inFlowOrder)
	f.highest = 0
	for _, v := range all {
		f.highest += rankGap
		v.rank = f.highest
	}
	return all
}

// connect adds an edge, or returns the loop that it would close.
func (f *flow) connect(from, to *vertex) (loop []*vertex) {
	if from.rank >= to.rank && !f.reorder(from, to) {
		return pathBetween(to, from)
	}
	from.edges[forward] = append(from.edges[forward], to)
	to.edges[backward] = append(to.edges[backward], from)
	return nil
}

func disconnect(from, to *vertex) {
	from.edges[forward] = without(from.edges[forward], to)
	to.edges[backward] = without(to.edges[backward], from)
}

// without removes one occurrence. It looks from the end, since the newest goes first.
func without[T comparable](list []T, item T) []T {
	for i, other := range slices.Backward(list) {
		if other == item {
			return slices.Delete(list, i, i+1)
		}
	}
	return list
}

// search gathers what must move if its start is to pass the pivot.
type search struct {
	way        int
	sign       int64
	pivot      *vertex
	found      []*vertex
	next, edge int
}

// reorder moves either what follows to, or what leads to from. It searches both
// ways in turn and moves the side that ends first, so it costs the smaller.
func (f *flow) reorder(from, to *vertex) (acyclic bool) {
	f.searches++
	to.seen[forward], from.seen[backward] = f.searches, f.searches
	searches := [2]search{{way: forward, sign: 1, pivot: from, found: []*vertex{to}}, {way: backward, sign: -1, pivot: to, found: []*vertex{from}}}
	for turn := 0; from != to; turn++ {
		s := &searches[turn%2]
		if s.next == len(s.found) {
			f.move(s)
			return true
		}
		edges := s.found[s.next].edges[s.way]
		if s.edge == len(edges) {
			s.next, s.edge = s.next+1, 0
			continue
		}
		v := edges[s.edge]
		if s.edge++; v == s.pivot {
			break
		}
		if v.seen[s.way] != f.searches && s.sign*(v.rank-s.pivot.rank) <= 0 {
			v.seen[s.way], s.found = f.searches, append(s.found, v)
		}
	}
	return false
}

// move puts what a search found just past its pivot, and short of what lies beyond.
func (f *flow) move(s *search) {
	places := int64(len(s.found) + 1)
	room := places * rankGap
	for _, v := range s.found {
		for _, beyond := range v.edges[s.way] {
			if beyond.seen[s.way] != f.searches {
				room = min(room, s.sign*(beyond.rank-s.pivot.rank))
			}
		}
	}
	if room < places {
		f.sorted()
		f.move(s)
		return
	}
	slices.SortFunc(s.found, func(a, b *vertex) int { return int(s.sign) * inFlowOrder(a, b) })
	for i, v := range s.found {
		v.rank = s.pivot.rank + s.sign*int64(i+1)*(room/places)
		f.highest = max(f.highest, v.rank)
	}
}

// pathBetween returns the shortest way from one vertex to another that it leads to.
func pathBetween(start, end *vertex) (path []*vertex) {
	toward := map[*vertex]*vertex{end: nil}
	for queue := []*vertex{end}; len(queue) > 0; queue = queue[1:] {
		for _, v := range queue[0].edges[backward] {
			if _, reached := toward[v]; !reached {
				toward[v], queue = queue[0], append(queue, v)
			}
		}
	}
	for v := start; v != nil; v = toward[v] {
		path = append(path, v)
	}
	return path
}
