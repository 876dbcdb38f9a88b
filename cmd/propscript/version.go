package main

import (
	"fmt"
	"runtime/debug"

	"github.com/spf13/cobra"
)

func versionCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "version",
		Short:   "Print the version",
		Example: "  propscript version",
		Args:    cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			version := "(unknown)"
			if info, ok := debug.ReadBuildInfo(); ok {
				version = info.Main.Version
				for _, setting := range info.Settings {
					if setting.Key == "vcs.revision" {
						version += " commit " + setting.Value
					}
				}
			}
			_, err := fmt.Fprintln(command.OutOrStdout(), "propscript", version)
			return err
		},
	}
}
