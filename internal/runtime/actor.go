package runtime

import (
	"github.com/propscript/propscript/internal/lua51"
	"github.com/propscript/propscript/tree"
)

// Actor is who reads or writes the tree at this moment.
type Actor struct {
	// Position is the line that does it, or that set up what does. It may be zero.
	lua51.Position
	// Through says what does it, such as "a timer", unless it is that line itself.
	Through string
	// Owner is the script whose code runs, or nil if the runtime itself acts.
	Owner *Owner
}

// errand is work that goes on for a line of a script, after that line has run.
type errand struct {
	kind    string
	subject *tree.Node
	origin  lua51.Position
}

func (e *errand) String() string {
	if e.subject == nil {
		return e.kind
	}
	return e.kind + " " + e.subject.String()
}

// The runtime's own errands. They are never changed.
var (
	hostErrand   = &errand{kind: "the host"}
	wiringErrand = &errand{kind: "the wiring"}
	xmlErrand    = &errand{kind: "XML"}
)

// running is the innermost errand, and how many Lua calls were open when it began.
type running struct {
	errand *errand
	depth  int
}

// begin starts an errand. Assign its result to r.running to end it.
func (r *Runtime) begin(e *errand) (outer running) {
	outer, r.running = r.running, running{e, r.vm.Depth()}
	return outer
}

// Actor tells a tree hook whom it is seeing. It is too slow for every tick's use.
func (r *Runtime) Actor() Actor {
	var actor Actor
	if r.vm.Depth() > r.running.depth {
		actor.Owner, actor.Position = r.current, r.vm.WhereSince(r.running.depth)
	}
	switch e, link := r.running.errand, r.components.Carrying(); {
	case actor.File != "" || e == nil:
	case e == wiringErrand && link != nil:
		actor.Position, actor.Through = lua51.Position(link.Origin()), "the link from "+link.From().String()
	default:
		actor.Position, actor.Through = e.origin, e.String()
	}
	return actor
}

// AsHost runs work for which no script is responsible.
func (r *Runtime) AsHost(work func() error) error {
	outer := r.begin(hostErrand)
	defer func() { r.running = outer }()
	return work()
}

// ReadingXML reports whether a write comes from a PropertyList file.
func (r *Runtime) ReadingXML() bool { return r.running.errand == xmlErrand }
