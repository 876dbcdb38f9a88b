// Package mend compiles Lua 5.1 source for gopher-lua, whose own compiler gets
// everyday code wrong. It parses, rewrites the syntax tree so that the faulty
// paths are never taken, and only then compiles. Each rewrite is one function,
// named for its fault.
package mend

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"

	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"
	"github.com/yuin/gopher-lua/parse"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const (
	maxSourceSize = 8 << 20
	maxNesting    = 200
)

// A Helper is a Go function that rewritten code calls.
type Helper int

// The helpers.
const (
	Checkpoint  Helper = iota // () at the head of every function and loop, for the watchdog
	Concat                    // (a, b, ...) for a .. b .. c
	Modulo                    // (a, b) for a % b
	LoopBound                 // (value, what) for a bound of a numeric for
	AppendItems               // (table, count, ...) for the last call of a long constructor
	helperCount
)

// Helpers holds a function for each [Helper]. They become constants of the
// compiled code, where no script can reach or replace them.
type Helpers [helperCount]*lua.LFunction

// SyntaxError is a fault that keeps a script from compiling.
type SyntaxError struct {
	File    string
	Line    int
	Message string
}

func (e *SyntaxError) Error() string { return fmt.Sprintf("%s:%d: %s", e.File, e.Line, e.Message) }

// Compile turns a file's bytes into code that any number of states may share.
// The error is a [*SyntaxError].
func Compile(source []byte, name string, helpers *Helpers) (*lua.FunctionProto, error) {
	proto, fault := compile(source, name, helpers)
	if fault != nil {
		fault.File = name
		return nil, fault
	}
	return proto, nil
}

// Text returns a file as the compiler sees it: without a byte order mark, and
// as UTF-8 if the mark said UTF-16.
func Text(source []byte) []byte {
	text, _, _ := transform.Bytes(unicode.BOMOverride(transform.Nop), source) // Bad input is replaced, not refused.
	return text
}

func compile(source []byte, name string, helpers *Helpers) (*lua.FunctionProto, *SyntaxError) {
	if len(source) > maxSourceSize {
		return nil, &SyntaxError{Line: 1, Message: fmt.Sprintf("the script is larger than %d MiB", maxSourceSize>>20)}
	}
	// No source can hold its own digest, so names made from it cannot clash.
	unique := fmt.Sprintf("_%x", sha256.Sum256(source))
	scan := prescanner{text: Text(source), gotoName: unique}
	if fault := scan.run(); fault != nil {
		return nil, fault
	}
	chunk, err := parse.Parse(bytes.NewReader(scan.out), name)
	if err != nil {
		return nil, scan.explain(err)
	}
	r := rewriter{unique: unique}
	chunk = append([]ast.Stmt{r.checkpoint(1)}, r.block(chunk)...)
	if r.fault != nil {
		return nil, r.fault
	}
	proto, err := lua.Compile(chunk, name)
	if fault, ok := errors.AsType[*lua.CompileError](err); ok {
		return nil, &SyntaxError{Line: max(fault.Line, 1), Message: fault.Message}
	}
	placeholders := map[lua.LValue]*lua.LFunction{}
	for helper, function := range helpers {
		placeholders[lua.LString(r.placeholder(Helper(helper)))] = function
	}
	link(proto, placeholders)
	return proto, nil
}

// link swaps the helpers in for the string constants that stood for them.
func link(proto *lua.FunctionProto, placeholders map[lua.LValue]*lua.LFunction) {
	for i, constant := range proto.Constants {
		if helper, ok := placeholders[constant]; ok {
			proto.Constants[i] = helper
		}
	}
	for _, inner := range proto.FunctionPrototypes {
		link(inner, placeholders)
	}
}
