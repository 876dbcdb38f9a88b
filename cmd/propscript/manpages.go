//go:build manpages

package main

import (
	"log"
	"os"

	"github.com/spf13/cobra/doc"
)

// main writes the man pages into a folder, for packaging. The usual build leaves their renderer out.
func main() {
	root := rootCommand(os.Stdout, os.Stderr)
	root.DisableAutoGenTag = true
	if err := doc.GenManTree(root, &doc.GenManHeader{Section: "1", Source: "propscript", Manual: "User Commands"}, os.Args[1]); err != nil {
		log.Fatal(err)
	}
}
