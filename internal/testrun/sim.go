package testrun

import (
	"fmt"
	"math"
	"path/filepath"

	lua "github.com/yuin/gopher-lua"

	"github.com/propscript/propscript/internal/lua51"
	"github.com/propscript/propscript/internal/standard"
	"github.com/propscript/propscript/tree"
)

const defaultWaitSeconds = 60

// invariant is a sim.always.
type invariant struct {
	name      string
	condition *lua.LFunction
	at        lua51.Position
}

func (s *session) installSim() {
	sim := s.vm.L.CreateTable(0, 8)
	s.vm.Register(sim,
		lua51.Function{Name: "sim.load", Run: s.load},
		lua51.Function{Name: "sim.advance", Run: s.advance},
		lua51.Function{Name: "sim.step", Run: s.step},
		lua51.Function{Name: "sim.run_until", Run: s.runUntil},
		lua51.Function{Name: "sim.always", Run: s.always},
		lua51.Function{Name: "sim.reinit", Run: func(lua51.Args) int { s.runtime.Reinit(); return 0 }},
		lua51.Function{Name: "sim.commands", Run: s.listCommands},
		lua51.Function{Name: "sim.expect_error", Run: s.expectError},
		lua51.Function{Name: "sim.explore", Run: s.explore})
	s.owner.Globals().RawSetString("sim", sim)
}

func (s *session) load(a lua51.Args) int {
	count, options := max(a.Count(), 1), lua51.Settings{Args: a, Entries: a.L.CreateTable(0, 0)}
	if last, ok := a.Get(count).(*lua.LTable); ok {
		count, options = count-1, lua51.ReadSettings(a, last, 0, "props", "flightgear")
	}
	var paths []string
	for n := range count {
		path := filepath.FromSlash(a.String(n+1, "path"))
		if !filepath.IsAbs(path) {
			path = filepath.Join(filepath.Dir(s.test.File), path)
		}
		paths = append(paths, path)
	}
	var writes []step
	if props := lua51.Setting[*lua.LTable](options, "props", "a table of values by path"); props != nil {
		for path, value := range lua51.Pairs(props) {
			writes = append(writes, writeStep(a.About("props"), path, value))
		}
	}
	if options.Flag("flightgear") {
		a.Check(s.runtime.AsHost(func() error { return standard.Fill(s.runtime.Tree()) }))
	}
	err := s.runtime.Load(paths, func() error {
		for _, w := range writes {
			if err := w.write(s.runtime.Tree()); err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		s.troubles.forget(err.Error())
		a.Check(err)
	}
	return 0
}

// step is a write or, without a path, a wait.
type step struct {
	path    string
	value   tree.Value
	seconds float64
}

func writeStep(a lua51.Args, path, value lua.LValue) step {
	if path.Type() != lua.LTString {
		a.Fail(`got the key %s, want a path, as in { ["/gear/wow"] = ... }`, lua51.Describe(path))
	}
	_, err := tree.New().Ensure(path.String())
	a.Check(err)
	switch v := value.(type) {
	case lua.LBool:
		return step{path: path.String(), value: tree.BoolValue(bool(v))}
	case lua.LString:
		return step{path: path.String(), value: tree.StringValue(string(v))}
	case lua.LNumber:
		if !math.IsNaN(float64(v)) {
			return step{path: path.String(), value: tree.DoubleValue(float64(v))}
		}
	}
	a.Fail("%s: got %s, want a boolean, number or string", path, lua51.Describe(value))
	return step{}
}

func (w step) write(root *tree.Node) error {
	node, err := root.Ensure(w.path)
	if err != nil {
		return err
	}
	return node.Set(w.value)
}

func secondsArgument(a lua51.Args, n int, parameter string) float64 {
	seconds := a.Real(n, parameter)
	if seconds < 0 || math.IsInf(seconds, 0) {
		a.Reject(n, parameter, "0 or more")
	}
	return seconds
}

// tick runs one, and returns the first sim.always that it breaks, or nil.
func (s *session) tick(a lua51.Args) *invariant {
	lua51.Checkpoint(a.L)
	a.Check(s.runtime.Step())
	for i := range s.invariants {
		if !holds(a, s.invariants[i].condition) {
			return &s.invariants[i]
		}
	}
	return nil
}

func (s *session) checkedTick(a lua51.Args) {
	if broken := s.tick(a); broken != nil {
		s.fail(a.L, lua.LString(s.broke(broken)))
	}
}

func (s *session) broke(broken *invariant) string {
	return fmt.Sprintf("%q (sim.always, %s) broke at %.3f s", broken.name, broken.at, s.runtime.Time())
}

// holds refuses the two answers with which a condition could never, or always, be true by mistake.
func holds(a lua51.Args, condition *lua.LFunction) bool {
	top := a.L.GetTop()
	defer a.L.SetTop(top)
	a.L.Push(condition)
	a.L.Call(0, lua.MultRet)
	answer := a.L.Get(top + 1)
	if a.L.GetTop() == top {
		a.Fail("the condition at %s returned nothing, want true or false", lua51.Definition(condition))
	} else if answer == lua.LNumber(0) {
		a.Fail("the condition at %s returned 0, which is true in Lua: compare it, or use getbool", lua51.Definition(condition))
	}
	return lua.LVAsBool(answer)
}

func (s *session) advance(a lua51.Args) int {
	for finished := s.runtime.After(secondsArgument(a, 1, "seconds")); !finished(); {
		s.checkedTick(a)
	}
	return 0
}

func (s *session) step(a lua51.Args) int {
	ticks := a.IntOr(1, "ticks", 1)
	if ticks < 0 || a.Has(1) && float64(ticks) != a.Number(1, "ticks") {
		a.Reject(1, "ticks", "a whole number from 0")
	}
	for range ticks {
		s.checkedTick(a)
	}
	return 0
}

func (s *session) runUntil(a lua51.Args) int {
	condition, timeout := a.Callable(1, "condition"), float64(defaultWaitSeconds)
	if a.Has(2) {
		timeout = secondsArgument(a, 2, "timeout")
	}
	began := s.runtime.RealTime()
	for late := s.runtime.After(timeout); !holds(a, condition); s.checkedTick(a) {
		if late() {
			s.fail(a.L, lua.LString(fmt.Sprintf("sim.run_until: the condition is still false after %v s", timeout)))
		}
	}
	return a.Return(lua.LNumber(s.runtime.RealTime() - began))
}

func (s *session) always(a lua51.Args) int {
	s.invariants = append(s.invariants, invariant{a.String(1, "name"), a.Callable(2, "condition"), s.vm.Where(a.L)})
	return 0
}
