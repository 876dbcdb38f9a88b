package main

import (
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func forEachCase(t *testing.T, pattern string, check func(t *testing.T, file string)) {
	files, _ := filepath.Glob(filepath.Join(project, "tests/conformance", pattern))
	if len(files) == 0 {
		t.Fatalf("no cases match %s", pattern)
	}
	for _, file := range files {
		t.Run(filepath.Base(file), func(t *testing.T) {
			t.Parallel()
			check(t, file)
		})
	}
}

func checkOutput(t *testing.T, file string, arguments ...string) {
	_, stdout, stderr := invoke(append(arguments, file)...)
	if diff := cmp.Diff(read(t, strings.TrimSuffix(file, filepath.Ext(file))+".out"), stdout); diff != "" {
		t.Errorf("-want +got:\n%s%s", diff, stderr)
	}
}

func TestScriptsPrintWhatRealLuaAndNasalPrint(t *testing.T) {
	forEachCase(t, "*/*.lua", func(t *testing.T, file string) { checkOutput(t, file, "run", "--for", "10s") })
}

func TestXMLLoadsAsInSimGear(t *testing.T) {
	forEachCase(t, "xml/*.xml", func(t *testing.T, file string) {
		if !strings.HasPrefix(filepath.Base(file), "bad-") {
			checkOutput(t, file, "dump", "--format", "tsv")
			return
		}
		status, _, stderr := invoke("dump", file)
		if status != exitBadInput || !regexp.MustCompile(`\.xml:\d+: \S`).MatchString(stderr) {
			t.Errorf("exit status %d and %q, want %d and file:line: cause", status, stderr, exitBadInput)
		}
	})
}
