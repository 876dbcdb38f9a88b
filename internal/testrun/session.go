package testrun

import (
	"bytes"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"github.com/propscript/propscript/bindings"
	"github.com/propscript/propscript/internal/lua51"
	"github.com/propscript/propscript/runtime"
)

// session is one host, and one walk from the top of a test file to a block in it.
type session struct {
	*Runner
	file     string
	runtime  *runtime.Runtime
	owner    *runtime.Owner
	output   bytes.Buffer
	problems []string

	defining *block   // whose body runs now, if it is not a test
	entered  []*block // the file and the describe blocks on the way
}

// block is a file, a describe or an it.
type block struct {
	name     string
	line     int
	isTest   bool
	body     *lua.LFunction
	children []*block
	hooks    map[string][]*lua.LFunction
}

func (r *Runner) newSession(file string) *session { return &session{Runner: r, file: file} }

func (s *session) open() (*block, error) {
	var err error
	s.runtime, err = runtime.New(runtime.Options{
		Stdout: &s.output, Stderr: &s.output, Root: s.options.Root, Seed: s.options.Seed, Cache: &s.cache,
	})
	if err != nil {
		return nil, err
	}
	bindings.Install(s.runtime)
	file := &block{}
	if s.owner, file.body, err = s.runtime.Open(s.file); err != nil {
		return nil, err
	}
	s.installStructure()
	s.installSim()
	return file, s.installAssertions()
}

func (s *session) vm() *lua51.State { return lua51.Of(s.runtime.Lua()) }

func (s *session) note(err error) (fine bool) {
	if err != nil {
		s.problems = append(s.problems, err.Error())
	}
	return err == nil
}

// call runs a part of the test. An error in a listener or timer counts against it.
func (s *session) call(function *lua.LFunction) bool {
	err := s.owner.Call(s.options.Timeout, function)
	callbacksFine := s.note(s.runtime.Err())
	return s.note(err) && callbacksFine
}

// descend runs the bodies on the route and no others, and returns its end.
func (s *session) descend(route []int) *block {
	current, err := s.open()
	if !s.note(err) {
		return nil
	}
	for !current.isTest {
		s.defining = current
		fine := s.call(current.body)
		s.defining = nil
		if !fine || len(route) == 0 {
			break
		}
		if route[0] >= len(current.children) {
			s.problems = append(s.problems, s.file+": its tests change from one reading to the next")
			break
		}
		s.entered = append(s.entered, current)
		current, route = current.children[route[0]], route[1:]
	}
	return current
}

func (s *session) runTest(test *block) {
	if !test.isTest {
		return
	}
	fine := true
	for _, group := range s.entered {
		for _, hook := range group.hooks["before_each"] {
			fine = fine && s.call(hook)
		}
	}
	if fine {
		s.call(test.body)
	}
	for _, group := range slices.Backward(s.entered) {
		for _, hook := range group.hooks["after_each"] {
			s.call(hook)
		}
	}
}

func (s *session) close() {
	if s.runtime != nil {
		s.note(s.runtime.Close())
	}
}

func (s *session) installStructure() {
	s.vm().Register(s.owner.Globals(),
		s.blockFunction("describe", false), s.blockFunction("it", true),
		s.hookFunction("before_each"), s.hookFunction("after_each"))
}

func (s *session) parent(a lua51.Args) *block {
	if s.defining == nil {
		a.Fail("belongs in a describe block or at the top of the file, not inside a test")
	}
	return s.defining
}

func (s *session) blockFunction(name string, isTest bool) lua51.Function {
	return lua51.Function{Name: name, Run: func(a lua51.Args) int {
		parent := s.parent(a)
		child := &block{name: a.String(1, "name"), line: s.vm().Where(a.L).Line, isTest: isTest, body: a.Function(2, "body")}
		parent.children = append(parent.children, child)
		return 0
	}}
}

func (s *session) hookFunction(name string) lua51.Function {
	return lua51.Function{Name: name, Run: func(a lua51.Args) int {
		parent := s.parent(a)
		if parent.hooks == nil {
			parent.hooks = map[string][]*lua.LFunction{}
		}
		parent.hooks[name] = append(parent.hooks[name], a.Function(1, "body"))
		return 0
	}}
}
