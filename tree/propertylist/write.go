package propertylist

import (
	"bytes"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/propscript/propscript/limits"
	"github.com/propscript/propscript/tree"
)

// Write writes the descendants of n as a PropertyList document. It reads back
// with the same types, values, aliases and attributes, less the subtrees that
// hold no value. Alias paths are absolute. If XML cannot hold a value, the
// error names its path and nothing is written.
func Write(w io.Writer, n *tree.Node) error {
	out := writer{aboveTarget: map[*tree.Node]bool{}}
	if err := out.survey(n); err != nil {
		return err
	}
	out.WriteString("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<PropertyList>\n")
	names := out.earlyValues(n, 1)
	out.elements(slices.Collect(n.Children()), 1, names)
	out.WriteString("</PropertyList>\n")
	_, err := out.WriteTo(w)
	return err
}

type writer struct {
	bytes.Buffer
	leastSize   int64               // One string may be in many nodes, so a small tree can make a huge file.
	aboveTarget map[*tree.Node]bool // the ancestors of alias targets
}

func textSize(v tree.Value) int {
	if v.Type() != tree.String && v.Type() != tree.Unspecified {
		return 0
	}
	return len(v.String())
}

// survey refuses what could not be read back, and notes where aliases point.
func (w *writer) survey(n *tree.Node) error {
	for child := range n.Children() {
		if w.leastSize += int64(textSize(child.Stored())); w.leastSize > n.Limits().Of(limits.XMLSize) {
			return n.Limits().Exceeded(limits.XMLSize, "the file would be larger than %s")
		}
		if err := checkValue(child.Stored()); err != nil {
			return fmt.Errorf("%s: %w", child, err)
		}
		if target := child.AliasTarget(); target != nil {
			if target.Removed() || target.Root() != child.Root() {
				return fmt.Errorf("%s: is an alias of a node that is not in the tree", child)
			}
			for above := target.Parent(); above != nil; above = above.Parent() {
				w.aboveTarget[above] = true
			}
		}
		if err := w.survey(child); err != nil {
			return err
		}
	}
	return nil
}

// earlyValues writes the values of nodes that have an alias target below them.
// Reading an alias creates its target, after which their text would be dropped.
// It returns the names that it used among n's children.
func (w *writer) earlyValues(n *tree.Node, depth int) map[string]bool {
	names := map[string]bool{}
	for child := range n.Children() {
		if !w.aboveTarget[child] {
			continue
		}
		empty := w.Len()
		if child.Stored().Type() != tree.None {
			w.openTag(child, depth, true)
			w.value(child, true)
			empty = w.Len()
			names[child.Name()] = true
		}
		w.openTag(child, depth, true)
		w.WriteString(">\n")
		if len(w.earlyValues(child, depth+1)) == 0 {
			w.Truncate(empty)
			continue
		}
		w.closeTag(child, depth)
		names[child.Name()] = true
	}
	return names
}

func (w *writer) elements(nodes []*tree.Node, depth int, names map[string]bool) {
	for _, n := range nodes {
		if holdsValue(n) {
			w.element(n, depth, names[n.Name()])
			names[n.Name()] = true
		}
	}
}

// element writes a node. One with both a value and children takes two elements,
// since the text of an element with children is dropped.
func (w *writer) element(n *tree.Node, depth int, nameRepeats bool) {
	children, xmlAttributes := splitChildren(n)
	hasValue, writtenEarly := n.Stored().Type() != tree.None, w.aboveTarget[n]
	if hasValue && len(children) > 0 && !writtenEarly {
		w.openTag(n, depth, nameRepeats)
		w.value(n, true)
		nameRepeats = true
	}
	w.openTag(n, depth, nameRepeats)
	w.attributes(n, xmlAttributes)
	switch {
	case len(children) > 0:
		w.WriteString(">\n")
		w.elements(children, depth+1, map[string]bool{})
		w.closeTag(n, depth)
	case hasValue:
		w.value(n, !writtenEarly) // type= would clear the early value.
	default:
		w.WriteString("/>\n")
	}
}

func (w *writer) openTag(n *tree.Node, depth int, withIndex bool) {
	w.WriteString(strings.Repeat("  ", depth) + "<" + n.Name())
	if withIndex || n.Index() != 0 {
		fmt.Fprintf(w, ` n="%d"`, n.Index())
	}
}

func (w *writer) closeTag(n *tree.Node, depth int) {
	w.WriteString(strings.Repeat("  ", depth) + "</" + n.Name() + ">\n")
}

func (w *writer) attributes(n *tree.Node, xmlAttributes []*tree.Node) {
	for _, flag := range flags {
		switch has := n.Attributes() & flag.bit; {
		case has == defaultAttributes&flag.bit:
		case has != 0:
			fmt.Fprintf(w, ` %s="y"`, flag.name)
		default:
			fmt.Fprintf(w, ` %s="n"`, flag.name)
		}
	}
	if target := n.AliasTarget(); target != nil {
		fmt.Fprintf(w, ` alias="%s"`, target)
	}
	for _, attribute := range xmlAttributes {
		fmt.Fprintf(w, ` %s="%s"`, attribute.Name(), escapeAttribute.Replace(attribute.Stored().String()))
	}
}

func (w *writer) value(n *tree.Node, withType bool) {
	v := n.Stored()
	if withType && v.Type() != tree.Unspecified {
		fmt.Fprintf(w, ` type="%s"`, v.Type())
	}
	fmt.Fprintf(w, ">%s</%s>\n", escapeText.Replace(exactText(v)), n.Name())
}

func holdsValue(n *tree.Node) bool {
	if n.AliasTarget() != nil || n.Type() != tree.None {
		return true
	}
	for child := range n.Children() {
		if holdsValue(child) {
			return true
		}
	}
	return false
}

// splitChildren returns the children to write as elements, and the nodes under
// _attr_ if they can go back to being XML attributes.
func splitChildren(n *tree.Node) (elements, xmlAttributes []*tree.Node) {
	elements = slices.DeleteFunc(slices.Collect(n.Children()), func(c *tree.Node) bool { return !holdsValue(c) })
	branch := n.Child(attributeBranch, 0)
	at := slices.Index(elements, branch)
	wouldGainText := len(elements) == 1 && n.Type() == tree.None
	if at < 0 || wouldGainText || !isPlain(branch, tree.None) {
		return elements, nil
	}
	for attribute := range branch.Children() {
		if !isPlain(attribute, tree.Unspecified) || attribute.ChildCount() > 0 || isReserved(attribute.Name()) {
			return elements, nil
		}
		xmlAttributes = append(xmlAttributes, attribute)
	}
	return slices.Delete(elements, at, at+1), xmlAttributes
}

func isPlain(n *tree.Node, typ tree.Type) bool {
	return n.Index() == 0 && n.AliasTarget() == nil && n.Type() == typ && n.Attributes() == defaultAttributes
}

func isReserved(name string) bool {
	for _, flag := range flags {
		if flag.name == name {
			return true
		}
	}
	return slices.Contains([]string{"n", "type", "include", "alias", "omit-node"}, name)
}
