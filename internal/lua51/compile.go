package lua51

import (
	"strings"
	"sync"

	lua "github.com/yuin/gopher-lua"

	"github.com/propscript/propscript/internal/lua51/mend"
)

// Cache shares compiled code between states, on any goroutines.
type Cache struct{ protos sync.Map }

type cacheKey struct{ name, source string }

// noCache compiles every time.
var noCache *Cache

func (c *Cache) compile(source []byte, name string, globals *lua.LTable) (*lua.LFunction, error) {
	if c != nil {
		if proto, ok := c.protos.Load(cacheKey{name, string(source)}); ok {
			return &lua.LFunction{Proto: proto.(*lua.FunctionProto), Env: globals}, nil
		}
	}
	proto, err := mend.Compile(source, name, helpers())
	if err != nil {
		return nil, err
	}
	if c != nil {
		c.protos.Store(cacheKey{name, string(source)}, proto)
	}
	return &lua.LFunction{Proto: proto, Env: globals}, nil
}

const builtinPrefix = "[built-in] "

// Builtin prepares Lua code of our own, to be compiled once when first needed.
// Its frames are never blamed or traced, so its errors land on the user's line.
func Builtin(name, source string) func(globals *lua.LTable) *lua.LFunction {
	proto := sync.OnceValue(func() *lua.FunctionProto {
		proto, err := mend.Compile([]byte(source), builtinPrefix+name, helpers())
		if err != nil {
			panic(err)
		}
		return proto
	})
	return func(globals *lua.LTable) *lua.LFunction { return &lua.LFunction{Proto: proto(), Env: globals} }
}

func isBuiltinLua(function *lua.LFunction) bool {
	return !function.IsG && strings.HasPrefix(function.Proto.SourceName, builtinPrefix)
}
