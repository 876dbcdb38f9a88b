// Command propscript runs and tests aircraft systems written in Lua.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime"

	"github.com/spf13/cobra"

	"github.com/propscript/propscript"
)

const (
	exitFine     = 0
	exitFailed   = 1 // a script error or a failed test
	exitBadInput = 2 // bad usage, or an input that cannot be read
)

// errReported ends a command with exitFailed when the cause is already printed.
var errReported = errors.New("failed")

func main() {
	// Lua makes garbage fast and keeps little, so Go would collect all the time. A block
	// that is never touched takes no memory, and makes collections several times rarer.
	ballast := make([]byte, 16<<20)
	status := execute(context.Background(), os.Args[1:], os.Stdout, os.Stderr)
	runtime.KeepAlive(ballast)
	os.Exit(status)
}

func execute(ctx context.Context, arguments []string, stdout, stderr io.Writer) int {
	root := &cobra.Command{
		Use:           "propscript",
		Short:         "Run and test aircraft systems written in Lua, without a simulator",
		Example:       "  propscript run scripts/trainer scripts/trainer/demo.lua --for 60s\n  propscript test scripts/trainer",
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.AddCommand(runCommand(), testCommand(), replCommand(), checkCommand(), dumpCommand(), datatypeCommand(), componentCommand(), versionCommand())
	root.SetFlagErrorFunc(usageError)
	root.SetArgs(arguments)
	root.SetOut(stdout)
	root.SetErr(stderr)

	err := root.ExecuteContext(ctx)
	switch {
	case err == nil:
		return exitFine
	case errors.Is(err, errReported):
		return exitFailed
	}
	fmt.Fprintln(stderr, err)
	if _, inScript := errors.AsType[*propscript.ScriptError](err); inScript {
		return exitFailed
	}
	return exitBadInput
}
