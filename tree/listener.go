package tree

import "slices"

// Trigger says which events a listener hears. The values are those of the
// "runtime" argument of Nasal's setlistener.
type Trigger uint8

// The triggers.
const (
	OnChange  Trigger = iota // writes that, after conversion, differ from the last value seen
	OnWrite                  // every write
	OnSubtree                // every write, and nodes written, added or removed anywhere below
)

// EventKind says what happened to a node. The values are Nasal's.
type EventKind int8

// The kinds of event.
const (
	Removed EventKind = iota - 1
	Written
	Added
)

// Event is what a listener hears.
type Event struct {
	Node *Node
	Kind EventKind

	changedBelow bool // See Node.Touch.
}

// Listener is a function's registration on a node.
type Listener struct {
	node    *Node
	hear    func(Event) // nil once removed
	last    Value
	trigger Trigger
	running bool
}

// listenerList keeps removed listeners in place while it fires, and until
// sweeping them out pays.
type listenerList struct {
	entries []*Listener
	live    int32
	firing  int32
}

// Listen calls hear after each matching event, before the write returns. A
// node's listeners run in order of registration, then each ancestor's, upward.
// A listener is never re-entered, and belongs to the node, not to its path.
func (n *Node) Listen(trigger Trigger, hear func(Event)) *Listener {
	if listen := n.shared.hooks.Listen; listen != nil {
		listen(n, trigger)
	}
	l := &Listener{node: n, hear: hear, trigger: trigger}
	switch trigger {
	case OnChange:
		l.last = n.Stored()
	case OnSubtree:
		n.shared.subtreeListeners++
	}
	list := &n.ensureRare().listeners
	list.entries = append(list.entries, l)
	list.live++
	return l
}

// ListenerCount returns the number of listeners registered on the node itself.
func (n *Node) ListenerCount() int {
	if n.rare == nil {
		return 0
	}
	return int(n.rare.listeners.live)
}

// Node returns the node that the listener is registered on.
func (l *Listener) Node() *Node { return l.node }

// Fire runs this listener alone, as if its node had been written.
func (l *Listener) Fire() { l.run(Event{Node: l.node, Kind: Written}) }

// Remove ends the registration at once, even while the node is firing.
func (l *Listener) Remove() {
	if l.hear == nil {
		return
	}
	l.hear = nil
	if l.trigger == OnSubtree {
		l.node.shared.subtreeListeners--
	}
	list := &l.node.rare.listeners
	list.live--
	list.sweep()
}

func (l *Listener) run(e Event) {
	if l.running || l.hear == nil {
		return
	}
	l.running = true
	defer func() { l.running = false }()
	l.hear(e)
}

func (l *Listener) wants(e Event) bool {
	if l.trigger == OnSubtree {
		return true
	}
	if e.Node != l.node {
		return false
	}
	if l.trigger == OnWrite || e.changedBelow {
		return true
	}
	last := l.last
	l.last = l.node.Stored()
	if last.typ == l.last.typ && (last.typ == Float || last.typ == Double) {
		return last.Float() != l.last.Float() // So that 0 equals -0.
	}
	return last != l.last || last.typ == Unspecified
}

// Touch tells listeners that a branch was written as a whole. Those that listen
// for changes hear it only if changed is true.
func (n *Node) Touch(changed bool) { n.notify(Event{Node: n, Kind: Written, changedBelow: changed}) }

type heldEvent struct {
	at *Node
	Event
}

// Together holds back the events of the node's tree until write returns, so that
// no listener sees its work half done.
func (n *Node) Together(write func()) {
	if n.shared.held != nil {
		write()
		return
	}
	var held []heldEvent
	func() {
		n.shared.held = &held
		defer func() { n.shared.held = nil }()
		write()
	}()
	for _, e := range held {
		e.at.notify(e.Event)
	}
}

// notify tells the listeners of n and of its ancestors.
func (n *Node) notify(e Event) {
	if held := n.shared.held; held != nil {
		*held = append(*held, heldEvent{n, e})
		return
	}
	for {
		if n.rare != nil && n.rare.listeners.live > 0 {
			n.rare.listeners.fire(e)
		}
		if n.shared.subtreeListeners == 0 || n.parent == nil || n.removed {
			return
		}
		n = n.parent
	}
}

func (list *listenerList) fire(e Event) {
	list.firing++
	defer func() {
		list.firing--
		list.sweep()
	}()
	// The length is read each time round: a listener added now hears this write.
	for i := 0; i < len(list.entries); i++ {
		if l := list.entries[i]; l.wants(e) {
			l.run(e)
		}
	}
}

func (list *listenerList) sweep() {
	if list.firing == 0 && len(list.entries) > 2*int(list.live) {
		list.entries = slices.DeleteFunc(list.entries, func(l *Listener) bool { return l.hear == nil })
	}
}
