package web

import (
	"slices"

	"github.com/propscript/propscript/remote"
	"github.com/propscript/propscript/tree"
)

// watches holds the nodes that any client listens to. It belongs to the host's goroutine.
type watches struct {
	host   remote.Host
	byNode map[*tree.Node]*watch

	changes  []change // not yet handed to the clients
	stopTick func()   // not nil while there are watches
}

type watch struct {
	node     *tree.Node
	last     tree.Value
	listener *tree.Listener
	clients  []*client
}

type change struct {
	watch   *watch
	message []byte
}

func (ws *watches) add(c *client, node *tree.Node) {
	ws.flush()
	w := ws.byNode[node]
	if w == nil {
		w = &watch{node: node, last: node.Value()}
		w.listener = node.Resolve().Listen(tree.OnWrite, func(tree.Event) { ws.compare(w) })
		if ws.byNode[node] = w; ws.stopTick == nil {
			ws.stopTick = ws.host.AfterTick(ws.poll)
		}
	}
	if !c.watching[w] {
		if c.watching[w], w.clients = true, append(w.clients, c); w.last.Type() != tree.None {
			c.out.Put(encode(ws.host, node))
		}
	}
}

func (ws *watches) remove(c *client, w *watch) {
	if !c.watching[w] {
		return
	}
	ws.flush()
	delete(c.watching, w)
	if w.clients = slices.DeleteFunc(w.clients, func(other *client) bool { return other == c }); len(w.clients) == 0 {
		w.listener.Remove()
		delete(ws.byNode, w.node)
	}
	if len(ws.byNode) == 0 {
		ws.stopTick()
		ws.stopTick = nil
	}
}

func (ws *watches) forget(c *client) {
	for w := range c.watching {
		ws.remove(c, w)
	}
}

// poll finds the changes that no write tells of.
func (ws *watches) poll() {
	for node, w := range ws.byNode {
		if node.Tied() || node.AliasTarget() != nil {
			ws.compare(w)
		}
	}
}

func (ws *watches) compare(w *watch) {
	const mostHeld = 4096
	if v := w.node.Value(); v != w.last {
		w.last, ws.changes = v, append(ws.changes, change{w, encode(ws.host, w.node)})
		// A tick's changes go out together, and after it.
		if len(ws.changes) == 1 {
			ws.host.Post(ws.flush)
		} else if len(ws.changes) == mostHeld {
			ws.flush()
		}
	}
}

func (ws *watches) flush() {
	if len(ws.changes) == 0 {
		return
	}
	batches := map[*client][][]byte{}
	for _, change := range ws.changes {
		for _, c := range change.watch.clients {
			batches[c] = append(batches[c], change.message)
		}
	}
	ws.changes = nil
	for c, batch := range batches {
		if c.behind.Load() || c.out.Full() {
			c.behind.Store(true)
		} else {
			c.out.Put(batch...)
		}
	}
}

// catchUp gives a slow client the present values in place of the changes that it missed.
func (ws *watches) catchUp(c *client) {
	ws.flush()
	c.behind.Store(false)
	for w := range c.watching {
		if w.last.Type() != tree.None {
			c.out.Put(encode(ws.host, w.node))
		}
	}
}
