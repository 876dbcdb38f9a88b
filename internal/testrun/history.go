package testrun

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/propscript/propscript/internal/lua51"
	"github.com/propscript/propscript/internal/runtime"
	"github.com/propscript/propscript/tree"
	"github.com/propscript/propscript/tree/propertylist"
)

const readsShown = 5

// history knows who last wrote each property, and what the test last read.
type history struct {
	session *session
	writes  map[*tree.Node]write
	reads   []read
	busy    bool // The history itself is looking things up.
}

type write struct {
	by            runtime.Actor
	time, changed float64
	value         tree.Value
}

// read is a node or, with a path, a lookup from it that found nothing.
type read struct {
	node *tree.Node
	path string
}

func newHistory(s *session) *history { return &history{session: s, writes: map[*tree.Node]write{}} }

func (h *history) attach(hooks *tree.Hooks, observer *runtime.Observer) {
	hooks.Read = func(n *tree.Node) { h.noteRead(read{node: n.Resolve()}) }
	hooks.Miss = func(from *tree.Node, path string) { h.noteRead(read{from, path}) }
	hooks.Write = func(n *tree.Node) {
		r, last := h.session.runtime, h.writes[n]
		if last.value != n.Stored() {
			last.value, last.changed = n.Stored(), r.Time()
		}
		last.by, last.time = r.Actor(), r.Time()
		h.writes[n] = last
	}
	observer.Defined = func(n *tree.Node, at propertylist.Position) {
		if last, written := h.writes[n]; written {
			last.by = runtime.Actor{Position: lua51.Position(at)}
			h.writes[n] = last
		}
	}
}

func (h *history) noteRead(r read) {
	if h.busy || h.session.runtime.Actor().Owner != h.session.owner {
		return
	}
	h.reads = append(slices.DeleteFunc(h.reads, func(old read) bool { return old == r }), r)
	h.reads = h.reads[max(len(h.reads)-readsShown, 0):]
}

// lastReads returns lines to add to a failure, or "".
func (h *history) lastReads() string {
	if h == nil || len(h.reads) == 0 {
		return ""
	}
	h.busy = true
	defer func() { h.busy, h.reads = false, nil }()
	lines := []string{"\n  the test last read:"}
	for _, r := range slices.Backward(h.reads) {
		node, err := r.node.Require(r.path)
		if err != nil {
			lines = append(lines, err.Error())
		} else if line := h.describe(node); !slices.Contains(lines, line) {
			lines = append(lines, line)
		}
	}
	return strings.Join(lines, "\n    ")
}

func (h *history) describe(node *tree.Node) string {
	v, last := node.Stored(), h.writes[node]
	if v.Type() == tree.None {
		return node.String() + " has no value of its own"
	}
	value := v.String()
	if v.Type() == tree.String || v.Type() == tree.Unspecified {
		value = strconv.Quote(value)
	}
	var who string
	switch by := last.by; {
	case by.File == "":
		who = "the host"
	case by.Through == "":
		who = by.String()
	default:
		who = fmt.Sprintf("%s (%s)", by.Through, by.Position)
	}
	text := fmt.Sprintf("%s = %s, written at %.3f s by %s", node, value, last.time, who)
	if last.changed != last.time {
		text += fmt.Sprintf(", unchanged since %.3f s", last.changed)
	}
	return text
}
