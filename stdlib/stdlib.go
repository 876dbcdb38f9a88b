// Package stdlib holds the Lua files that are built into the binary.
package stdlib

import "embed"

// Files holds, in "lua", the modules that scripts can require and, in "types",
// the annotations of the API that is written in Go.
//
//go:embed lua types
var Files embed.FS
