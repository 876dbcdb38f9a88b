package component

import (
	"cmp"
	"fmt"

	"github.com/propscript/propscript/datatype"
	"github.com/propscript/propscript/tree"
)

// Declaration gives a node a type, for as long as it is started.
type Declaration struct {
	claim    claim
	property *Property
}

// Declare makes every later write to a node a checked one. What the node holds
// already must be of the type, and stays. Otherwise it gets the default or, for
// nil, the type's zero value. A node may be declared again with an equal type.
func Declare(node *tree.Node, typ *datatype.Type, defaultValue any) (*Declaration, error) {
	d := &Declaration{claim: claim{node: node, typ: typ, initial: defaultValue}}
	if err := d.Start(); err != nil {
		return nil, err
	}
	return d, nil
}

// Start undoes Stop.
func (d *Declaration) Start() (err error) {
	if d.property == nil {
		d.property, err = d.claim.take()
	}
	return err
}

// Stop ends the checks, unless a port, a link or another declaration needs them.
func (d *Declaration) Stop() {
	if d.property != nil {
		d.property.release(d.claim.loose)
		d.property = nil
	}
}

// claim is one holder's need for a node to have a type.
type claim struct {
	node       *tree.Node
	typ        *datatype.Type
	initial    any
	loose      bool // The node is a plain path to the holder: see admit.
	isLink     bool
	overwrites bool // The holder will write the node, so a leaf's bad value is of no account.
}

func (c claim) take() (*Property, error) {
	node := c.node.Resolve()
	initial, err := c.typ.Zero(), error(nil)
	if c.initial != nil {
		if initial, err = checkStorable(c.typ, c.initial); err != nil {
			return nil, fmt.Errorf("the default for %s: %w", node, err)
		}
	}
	p := PropertyOf(node)
	switch {
	case node.Removed():
		return nil, fmt.Errorf("%s was removed from the tree", node)
	case p == nil:
		if p, err = c.create(node, initial); err != nil {
			return nil, err
		}
	case !p.typ.Equal(c.typ):
		return nil, fmt.Errorf("%s is already %s, and cannot also be %s", node, p.typ, c.typ)
	case c.initial != nil && !p.whole.given && !p.whole.settled && len(p.whole.writers) == 0:
		// Whoever came first knew no default.
		err, p.whole.given = p.store(initial, changedLeaves), false
		if err != nil {
			return nil, err
		}
	}
	if p.whole.holders++; !c.loose {
		p.whole.strictHolders++
	}
	p.whole.settled = p.whole.settled || c.initial != nil && !c.isLink
	return p, nil
}

func (c claim) create(node *tree.Node, initial any) (p *Property, err error) {
	if err := checkFieldNames(c.typ); err != nil {
		return nil, fmt.Errorf("%s: %w", node, err)
	}
	found := finder{forgives: c.overwrites}
	if initial, err = found.value(node, c.typ, initial); err != nil {
		return nil, err
	}
	p = &Property{node: node, typ: c.typ, whole: &wholeValue{}}
	p.whole.top = p
	node.Together(func() {
		if err = p.build(initial); err != nil {
			p.unguard()
		}
		p.whole.given = found.any
	})
	return p, err
}

func (p *Property) release(loose bool) {
	w := p.whole
	if !loose {
		w.strictHolders--
	}
	if w.holders--; w.holders == 0 {
		w.top.unguard()
	}
}

func (p *Property) unguard() {
	p.node.SetGuard(nil)
	for _, part := range p.parts {
		part.unguard()
	}
	if p.count != nil {
		p.count.unguard()
	}
}

// build guards a node and its parts, and gives them their types and first values.
func (p *Property) build(v any) (err error) {
	attributes := p.node.Attributes()
	p.node.SetAttributes(attributes | tree.Writable)
	defer p.node.SetAttributes(attributes)

	leaf := toTree(v)
	if p.node.Type() != leaf.Type() {
		_ = p.node.Clear() // A tied node keeps its type, and converts.
	}
	p.node.SetGuard((*guard)(p))
	if !p.Compound() {
		if p.node.Stored() == leaf || p.node.Tied() {
			return nil
		}
		return p.writeTrusted(leaf)
	}
	values := split(p.typ, v)
	if p.typ.Kind() == datatype.KindDynamicVector {
		if p.count, err = p.newPart(slot{name: countName, typ: datatype.N}, len(values)); err != nil {
			return err
		}
		p.count.countOf = p
	}
	return p.extend(values)
}

func (p *Property) extend(values []any) error {
	slots := layout(p.typ)
	for _, value := range values {
		part, err := p.newPart(slots(len(p.parts)), value)
		if err != nil {
			return err
		}
		p.parts = append(p.parts, part)
	}
	return nil
}

func (p *Property) newPart(at slot, v any) (*Property, error) {
	p.whole.reshaped = true
	node, err := p.node.EnsureChild(at.name, at.index)
	p.whole.reshaped = false
	if err != nil {
		return nil, err
	}
	part := &Property{node: node, typ: at.typ, whole: p.whole}
	if err := part.build(v); err != nil {
		part.unguard()
		return nil, err
	}
	return part, nil
}

// resize follows a write to a dynamic vector's count.
func (p *Property) resize(length int) (err error) {
	if length > p.typ.Size() {
		return fmt.Errorf("got %d, want at most %d", length, p.typ.Size())
	}
	p.node.Together(func() {
		before := len(p.parts)
		for len(p.parts) < length && err == nil {
			err = p.extend([]any{p.typ.Element().Zero()})
		}
		if err != nil { // The tree is full, and the count keeps its value.
			if halfMade := p.node.Child(itemName, len(p.parts)); halfMade != nil {
				halfMade.Remove()
			}
			length = before
		}
		for len(p.parts) > length {
			last := p.parts[len(p.parts)-1]
			p.parts = p.parts[:len(p.parts)-1]
			last.unguard()
			last.node.Remove()
		}
	})
	return err
}

// checkFieldNames makes sure that each field can have a node of its own.
func checkFieldNames(typ *datatype.Type) error {
	if typ.Element() != nil {
		return checkFieldNames(typ.Element())
	}
	taken := map[string]bool{}
	for _, field := range typ.Fields() {
		name := nodeName(field.Name)
		if !tree.ValidName(name) || taken[name] {
			return fmt.Errorf("field %q of struct %s does not make a property name of its own", field.Name, typ.Name())
		}
		taken[name] = true
		if err := checkFieldNames(field.Type); err != nil {
			return err
		}
	}
	return nil
}

// finder reads what a subtree held before it had a type, and changes nothing.
type finder struct {
	forgives bool
	any      bool // It found a value.
}

func (f *finder) value(node *tree.Node, typ *datatype.Type, fallback any) (any, error) {
	switch {
	case node == nil:
		return fallback, nil
	case node.Guard() != nil || node.AliasTarget() != nil:
		return nil, fmt.Errorf("%s has a type of its own or is an alias, so it cannot be part of another value", node)
	}
	if v := node.Stored(); v.Type() != tree.None && v != tree.UnspecifiedValue("") {
		v, err := admit(typ, v, true)
		if err == nil {
			f.any = true
			return fromTree(typ, v), nil
		} else if !f.forgives {
			return nil, fmt.Errorf("%s holds a value of another type already: %w", node, err)
		}
	}
	if !isCompound(typ) {
		return fallback, nil
	}
	return f.parts(node, typ, split(typ, fallback))
}

func (f *finder) parts(node *tree.Node, typ *datatype.Type, parts []any) (_ any, err error) {
	claimed := map[*tree.Node]bool{}
	if typ.Kind() == datatype.KindDynamicVector {
		claimed[node.Child(countName, 0)] = true
		if parts, err = f.items(node, typ, parts); err != nil {
			return nil, err
		}
	}
	slots := layout(typ)
	for i := range parts {
		child := node.Child(slots(i).name, slots(i).index)
		if parts[i], err = f.value(child, slots(i).typ, parts[i]); err != nil {
			return nil, err
		}
		claimed[child] = true
	}
	for child := range node.Children() {
		if !claimed[child] {
			return nil, noSuchPart(node, typ, child.Name(), child.Index())
		}
	}
	return join(typ, parts), nil
}

// items returns zeros for as many items as the tree has, if it has any or says how many.
func (f *finder) items(node *tree.Node, typ *datatype.Type, fallback []any) ([]any, error) {
	length := len(fallback)
	if items := node.ChildrenNamed(itemName); len(items) > 0 {
		length = items[len(items)-1].Index() + 1
	}
	count, err := f.value(node.Child(countName, 0), datatype.N, length)
	if length, _ = count.(int); err != nil || length > typ.Size() {
		return nil, cmp.Or(err, fmt.Errorf("%s holds %d items, want %s", node, length, typ))
	}
	for len(fallback) < length {
		fallback = append(fallback, typ.Element().Zero())
	}
	return fallback[:length], nil
}
