package tree

// A Guard decides what may happen to a node, whoever asks. A guarded node cannot
// be cleared, made an alias, or removed except with an ancestor.
type Guard interface {
	// Admit returns the value to store, or the reason to refuse the write.
	Admit(Value) (Value, error)
	// AdmitChild returns the reason to refuse a new child, or nil.
	AdmitChild(name string, index int) error
}

// SetGuard replaces the node's guard; nil removes it.
func (n *Node) SetGuard(guard Guard) { n.ensureRare().guard = guard }

// Guard returns the node's guard, or nil.
func (n *Node) Guard() Guard {
	if n.rare == nil {
		return nil
	}
	return n.rare.guard
}
