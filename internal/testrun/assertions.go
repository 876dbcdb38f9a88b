package testrun

import (
	_ "embed"

	"github.com/propscript/propscript/internal/lua51"
)

//go:embed lua/assert.lua
var assertSource string

var assertChunk = lua51.Builtin("assert", assertSource)

func (s *session) installAssertions() error {
	// Its own globals keep it working when a test replaces a built-in.
	return s.owner.Call(s.options.Timeout, assertChunk(s.vm(), s.vm().NewGlobals()), s.owner.Globals())
}
