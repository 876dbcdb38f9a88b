package component

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/propscript/propscript/datatype"
	"github.com/propscript/propscript/tree"
)

// DefaultQueue is how many packets may wait for an input, unless it says otherwise.
const DefaultQueue = 1024

// Direction says who writes a port.
type Direction uint8

// The directions.
const (
	Input  Direction = iota // its source or, if it has none, anyone
	Output                  // the component alone
	State                   // the component, and anyone else
)

// String returns "input", "output" or "state".
func (d Direction) String() string { return [...]string{"input", "output", "state"}[d] }

// PortSpec describes a port of every instance of a [Definition].
type PortSpec struct {
	Name      string
	Direction Direction
	Type      *datatype.Type
	Default   any    // nil means the type's zero value
	Path      string // below the root; "" means Name, with "-" for "_"
	Tags      []string

	Required bool // An input that nothing feeds is warned of.
	Multiple bool // An input takes several sources.
	Queue    int  // the packets that may wait for an input; 0 means DefaultQueue
}

// Definition is a kind of component. Do not change it once it has instances.
type Definition struct {
	Name  string
	Ports []PortSpec
	Rate  float64 // updates a second of simulated time; 0 means every tick
}

func (p PortSpec) path() string { return cmp.Or(p.Path, nodeName(p.Name)) }

// Check returns the first thing that is wrong with the definition.
func (d *Definition) Check() error {
	if d.Name == "" {
		return errors.New("a component needs a name")
	}
	if !(d.Rate >= 0) || math.IsInf(d.Rate, 0) {
		return fmt.Errorf("%s: rate: got %v, want updates a second", d.Name, d.Rate)
	}
	names, paths := map[string]bool{}, map[string]bool{}
	for _, port := range d.Ports {
		err := port.check()
		if names[port.Name] || paths[port.path()] {
			err = errors.New("another port has the same name or path")
		}
		if err != nil {
			return fmt.Errorf("%s: %s %s: %w", d.Name, port.Direction, port.Name, err)
		}
		names[port.Name], paths[port.path()] = true, true
	}
	return nil
}

func (p PortSpec) check() error {
	steps := strings.Split(p.path(), "/")
	switch {
	case p.Type == nil:
		return errors.New("it has no type")
	case slices.ContainsFunc(steps, func(step string) bool { return step == "" || step == "." || step == ".." }):
		return fmt.Errorf("got the path %q, want one below the component's root", p.path())
	case p.Direction != Input && (p.Required || p.Multiple):
		return errors.New("only an input can be required or multiple")
	case p.Queue < 0 || p.Queue > 0 && (p.Direction != Input || !isPacket(p.Type)):
		return errors.New("only an input of packets has a queue, of 1 or more")
	case isPacket(p.Type) && (p.Direction == State || p.Default != nil):
		return errors.New("packets pass through, so they cannot be state or have a default")
	}
	for _, step := range steps {
		if name, _, _ := strings.Cut(step, "["); !tree.ValidName(name) {
			return fmt.Errorf("%q is not a property name: give the port a path", step)
		}
	}
	if p.Default != nil {
		if _, err := checkStorable(p.Type, p.Default); err != nil {
			return fmt.Errorf("default: %w", err)
		}
	}
	return checkFieldNames(p.Type)
}
