package tree

import "fmt"

// Alias makes reads and writes of n go to target. n loses its own value, and
// keeps its own children, attributes and listeners; writes through it fire only
// the target's. A second alias or a loop is refused.
func (n *Node) Alias(target *Node) error {
	if current := n.AliasTarget(); current != nil {
		return fmt.Errorf("%s is already an alias of %s", n, current)
	}
	if target.Resolve() == n {
		return fmt.Errorf("%s cannot be an alias of %s: that makes a loop", n, target)
	}
	if err := n.checkTypeIsFree(); err != nil {
		return err
	}
	n.dropValue()
	n.ensureRare().alias = target
	return nil
}

// Unalias leaves an alias without a value, and reports whether n was one.
func (n *Node) Unalias() bool {
	if n.AliasTarget() == nil {
		return false
	}
	n.dropValue()
	return true
}

// AliasTarget returns the node that n directly stands for, or nil.
func (n *Node) AliasTarget() *Node {
	if n.rare == nil {
		return nil
	}
	return n.rare.alias
}

// Resolve returns the end of n's chain of aliases, which may be n.
func (n *Node) Resolve() *Node {
	for n.rare != nil && n.rare.alias != nil {
		n = n.rare.alias
	}
	return n
}
