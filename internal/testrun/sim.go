package testrun

import (
	"math"
	"path/filepath"

	"github.com/propscript/propscript/internal/lua51"
)

func (s *session) installSim() {
	sim := s.runtime.Lua().CreateTable(0, 2)
	s.vm().Register(sim,
		lua51.Function{Name: "sim.load", Run: s.load},
		lua51.Function{Name: "sim.advance", Run: s.advance})
	s.owner.Globals().RawSetString("sim", sim)
}

func (s *session) load(a lua51.Args) int {
	var paths []string
	for n := range max(a.Count(), 1) {
		path := filepath.FromSlash(a.String(n+1, "path"))
		if !filepath.IsAbs(path) {
			path = filepath.Join(filepath.Dir(s.file), path)
		}
		paths = append(paths, path)
	}
	a.Check(s.runtime.Load(paths, nil))
	return 0
}

func (s *session) advance(a lua51.Args) int {
	seconds := a.Real(1, "seconds")
	if seconds < 0 || math.IsInf(seconds, 0) {
		a.Reject(1, "seconds", "0 or more")
	}
	for finished := s.runtime.After(seconds); !finished(); {
		lua51.Checkpoint(a.L)
		a.Check(s.runtime.Step())
	}
	return 0
}
