package component

import (
	"errors"
	"fmt"
	"slices"

	"github.com/propscript/propscript/datatype"
	"github.com/propscript/propscript/tree"
)

// terminal is a property that ports or links are attached to. Links hold on to
// terminals, not to ports, so wiring outlives the reload of a component.
type terminal struct {
	vertex   vertex
	property *Property
	maker    *Port // the output or state port here, if any
	readers  []*Port
	in, out  []*Link
}

func (s *System) terminalOf(p *Property) *terminal {
	w := p.whole
	if w.terminal == nil {
		w.terminal = &terminal{property: w.top}
		w.terminal.vertex.terminal = w.terminal
		s.flow.add(&w.terminal.vertex)
	}
	return w.terminal
}

func (s *System) dropIfUnused(t *terminal) {
	s.stale = true
	if t.maker == nil && len(t.readers)+len(t.in)+len(t.out) == 0 {
		s.flow.remove(&t.vertex)
		t.property.whole.terminal = nil
	}
}

func (t *terminal) ports() []*Port {
	if t.maker == nil {
		return t.readers
	}
	return append([]*Port{t.maker}, t.readers...)
}

// endRemovedLinks frees a property whose source has left the tree, without waiting for an update.
func endRemovedLinks(node *tree.Node) {
	if p := PropertyOf(node); p != nil && p.whole.terminal != nil && len(p.whole.terminal.in) == 1 {
		p.whole.terminal.in[0].endIfRemoved()
	}
}

// checkFree returns why the terminal cannot get a source, or one more.
func (t *terminal) checkFree(isLink bool) error {
	several := len(t.readers) > 0 && !slices.ContainsFunc(t.readers, func(p *Port) bool { return !p.spec.Multiple })
	switch node := t.property.node; {
	case t.maker != nil:
		return fmt.Errorf("%s is %s, and cannot have a second writer", node, t.maker.role())
	case len(t.in) == 0 || several && isLink:
		return nil
	case isLink && len(t.readers) > 0:
		return fmt.Errorf("%s is %s, and takes one source unless its port has multiple = true", node, t.in[0].role())
	default:
		return fmt.Errorf("%s is %s, and cannot have a second writer", node, t.in[0].role())
	}
}

// queue holds the packets that wait for an input, or in a delayed link.
type queue struct {
	packets []datatype.Message
	limit   int
	at      *Property
}

// delivery is one packet on its way to every queue that it can reach at once.
type delivery struct {
	packet    datatype.Message
	queues    []*queue
	terminals []*terminal
}

// send delivers a packet everywhere or, if a queue is full, nowhere.
func (t *terminal) send(packet datatype.Message) error {
	d := delivery{packet: packet}
	err := d.reach(t)
	if err != nil {
		for _, q := range d.queues {
			q.packets = q.packets[:len(q.packets)-1]
		}
		return err
	}
	t.property.node.Together(func() {
		for _, reached := range d.terminals {
			err = errors.Join(err, reached.property.store(packet, everyLeaf))
		}
	})
	return err
}

func (d *delivery) reach(t *terminal) error {
	d.terminals = append(d.terminals, t)
	for _, port := range t.readers {
		if err := d.push(&port.queue); err != nil {
			return err
		}
	}
	for _, link := range t.out {
		var err error
		switch {
		case link.source != t.property: // It carries a part of the latest packet, as plain data.
		case link.options.Delay:
			err = d.push(&link.queue)
		default:
			err = d.reach(link.head)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (d *delivery) push(q *queue) error {
	if len(q.packets) >= q.limit {
		return fmt.Errorf("the packet was not sent: %d are waiting for %s, and its queue is full", q.limit, q.at.node)
	}
	q.packets, d.queues = append(q.packets, d.packet), append(d.queues, q)
	return nil
}
