// Command propscript runs and tests aircraft systems written in Lua.
package main

import (
	"errors"
	"fmt"
	"io"
	"os"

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

func main() { os.Exit(execute(os.Args[1:], os.Stdout, os.Stderr)) }

func execute(arguments []string, stdout, stderr io.Writer) int {
	root := &cobra.Command{
		Use:           "propscript",
		Short:         "Run and test aircraft systems written in Lua, without a simulator",
		Example:       "  propscript run scripts/trainer scripts/trainer/demo.lua --for 60s\n  propscript test scripts/trainer",
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.AddCommand(runCommand(), testCommand(), dumpCommand(), versionCommand())
	root.SetFlagErrorFunc(usageError)
	root.SetArgs(arguments)
	root.SetOut(stdout)
	root.SetErr(stderr)

	err := root.Execute()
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

func usageError(command *cobra.Command, err error) error {
	return fmt.Errorf("%w\nSee '%s --help'.", err, command.CommandPath()) //nolint:staticcheck // A whole sentence, for people.
}

// needs checks that a command got at least one argument, and says of what kind.
func needs(what string) cobra.PositionalArgs {
	return func(command *cobra.Command, arguments []string) error {
		if len(arguments) == 0 {
			return usageError(command, fmt.Errorf("%s needs %s", command.Name(), what))
		}
		return nil
	}
}

func addRootFlag(command *cobra.Command, root *string) {
	command.Flags().StringVar(root, "root", "", "a second `folder` for includes and scripts, such as FlightGear's data")
}
