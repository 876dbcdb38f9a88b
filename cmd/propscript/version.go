package main

import (
	"regexp"
	"runtime/debug"

	"github.com/spf13/cobra"
)

func versionCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "version",
		Short:   "Print the version and the commit",
		Example: "  propscript version",
		Args:    cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			return printUnless(nil, command, "propscript "+version()+"\n")
		},
	}
}

func version() string {
	info, ok := debug.ReadBuildInfo()
	if !ok {
		return "(unknown)"
	}
	for _, setting := range info.Settings {
		if setting.Key == "vcs.revision" {
			return info.Main.Version + " commit " + setting.Value
		}
	}
	// go install of a module records no commit, but an untagged version ends in one.
	if end := regexp.MustCompile(`\d{14}-([0-9a-f]{12})$`).FindStringSubmatch(info.Main.Version); end != nil {
		return info.Main.Version + " commit " + end[1]
	}
	return info.Main.Version
}
