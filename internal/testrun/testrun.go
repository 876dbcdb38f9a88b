// Package testrun runs Lua tests written in busted's style. Every test gets a
// tree, a clock and a Lua state of its own.
package testrun

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/propscript/propscript/runtime"
)

// Options configures a [Runner]. The zero value is usable.
type Options struct {
	Root    string
	Seed    int64
	Timeout time.Duration // for each part of a test, by the wall clock; 0 means a minute
}

// Runner finds and runs tests. Any goroutine may use it.
type Runner struct {
	options Options
	cache   runtime.Cache
}

// New returns a runner.
func New(options Options) *Runner {
	options.Timeout = cmp.Or(options.Timeout, runtime.DefaultLoadLimit)
	return &Runner{options: options}
}

// Test is one it(...) of a file. A describe block or a file that fails before it
// has listed its tests counts as one too, and fails again when it is run.
type Test struct {
	File  string
	Line  int
	Names []string // of the describe blocks around it, then its own

	route []int // its place among its parent's children, from the file down
}

// Name returns the test's names as one sentence.
func (t Test) Name() string { return cmp.Or(strings.Join(t.Names, " "), t.File) }

// Status is how a test ended.
type Status int

// The statuses.
const (
	Passed Status = iota
	Failed
)

// Result is what became of a test.
type Result struct {
	Test
	Status  Status
	Message string // why it did not pass
	Output  string // what it printed, and any warnings
}

// List returns a file's tests in order.
func (r *Runner) List(file string) []Test { return r.list(Test{File: file}) }

func (r *Runner) list(group Test) []Test {
	s := r.newSession(group.File)
	defer s.close()
	reached := s.descend(group.route)
	if len(s.problems) > 0 {
		return []Test{group}
	}
	var tests []Test
	for i, child := range reached.children {
		test := Test{
			File:  group.File,
			Line:  child.line,
			Names: append(slices.Clone(group.Names), child.name),
			route: append(slices.Clone(group.route), i),
		}
		if child.isTest {
			tests = append(tests, test)
		} else {
			tests = append(tests, r.list(test)...)
		}
	}
	return tests
}

// Run runs one test in a new host.
func (r *Runner) Run(test Test) Result {
	s := r.newSession(test.File)
	if reached := s.descend(test.route); len(s.problems) == 0 {
		s.runTest(reached)
	}
	s.close()
	result := Result{Test: test, Message: strings.Join(s.problems, "\n"), Output: s.output.String()}
	if len(s.problems) > 0 {
		result.Status = Failed
	}
	return result
}
