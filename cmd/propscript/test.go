package main

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/propscript/propscript/internal/testrun"
)

func testCommand() *cobra.Command {
	var options testrun.Options
	command := &cobra.Command{
		Use:     "test [PATH...]",
		Short:   "Run the tests in *_test.lua and *_spec.lua",
		Long:    "Test runs the given files, and the test files under the given folders or the current one.\nEach test gets a new tree, clock and Lua state.",
		Example: "  propscript test scripts/trainer",
		RunE: func(command *cobra.Command, paths []string) error {
			if len(paths) == 0 {
				paths = []string{"."}
			}
			files, err := testrun.Discover(paths)
			if err != nil {
				return err
			}
			runner := testrun.New(options)
			var results []testrun.Result
			for _, file := range files {
				for _, test := range runner.List(file) {
					results = append(results, runner.Run(test))
				}
			}
			if len(results) == 0 {
				command.PrintErrf("no tests in %s: they go in files named *_test.lua or *_spec.lua\n", strings.Join(paths, ", "))
				return errReported
			}
			if err := testrun.WriteText(command.OutOrStdout(), results); err != nil {
				return err
			}
			if slices.ContainsFunc(results, func(r testrun.Result) bool { return r.Status == testrun.Failed }) {
				return errReported
			}
			return nil
		},
	}
	addRootFlag(command, &options.Root)
	return command
}
