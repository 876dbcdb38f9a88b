package main

import (
	"context"
	"errors"
	"fmt"
	"io"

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

func rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:           "propscript",
		Short:         "Run and test aircraft systems written in Lua, without a simulator",
		Example:       "  propscript init glider\n  propscript test glider\n  propscript run glider --watch --http 8080",
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.AddCommand(initCommand(), runCommand(), testCommand(), replCommand(), checkCommand(), dumpCommand(), datatypeCommand(), componentCommand(), versionCommand())
	root.SetFlagErrorFunc(usageError)
	return root
}

func execute(ctx context.Context, arguments []string, stdout, stderr io.Writer) int {
	root := rootCommand()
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
