//go:build !manpages

// Command propscript runs and tests aircraft systems written in Lua.
package main

import (
	"context"
	"os"
	"runtime"
)

func main() {
	// Lua makes garbage fast and keeps little, so Go would collect all the time. A block
	// that is never touched takes no memory, and makes collections several times rarer.
	ballast := make([]byte, 16<<20)
	status := execute(context.Background(), os.Args[1:], os.Stdout, os.Stderr)
	runtime.KeepAlive(ballast)
	os.Exit(status)
}
