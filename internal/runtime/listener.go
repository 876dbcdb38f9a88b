package runtime

import (
	"container/list"

	"github.com/propscript/propscript/tree"
)

// Listener is a tree listener that belongs to the script that made it.
type Listener struct {
	owner        *Owner
	registration *tree.Listener
	entry        *list.Element
	removed      func()
}

// Listen registers hear on a node for the running script. When the listener
// ends, by Remove or with its script, removed is called.
func (r *Runtime) Listen(node *tree.Node, trigger tree.Trigger, hear func(tree.Event), removed func()) (*Listener, error) {
	legs, err := r.nextLeg(node, trigger)
	if err == nil {
		err = r.current.take(listeners)
	}
	if err != nil {
		return nil, err
	}
	l := &Listener{owner: r.current, removed: removed}
	l.registration = node.Listen(trigger, func(e tree.Event) {
		if l.owner.state == active {
			outer := r.relay
			r.relay, legs = relay{node, legs}, 0
			hear(e)
			r.relay = outer
		}
	})
	l.entry = l.owner.adopt(l)
	return l, nil
}

// Fire runs this listener alone, as if its node had been written.
func (l *Listener) Fire() { l.registration.Fire() }

// Remove ends the listener at once.
func (l *Listener) Remove() {
	if l.entry == nil {
		return
	}
	l.registration.Remove()
	l.owner.disown(l.entry)
	l.owner.giveBack(listeners)
	l.entry = nil
	l.removed()
}

func (l *Listener) release() { l.Remove() }
