package main

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

func TestTheManualsExamplesPrintWhatTheyShow(t *testing.T) {
	var pages string
	for _, page := range []string{"library", "nasal-library", "saved-state", "components"} {
		pages += read(t, filepath.Join(project, "docs", page+".md"))
	}
	examples := regexp.MustCompile("(?s)```lua\n(.*?)```").FindAllStringSubmatch(pages, -1)
	if len(examples) == 0 {
		t.Fatal("found no example")
	}
	for _, example := range examples {
		var want strings.Builder
		for _, shown := range regexp.MustCompile(`--> (.*\n)`).FindAllStringSubmatch(example[1], -1) {
			want.WriteString(shown[1])
		}
		file := filepath.Join(t.TempDir(), "example.lua")
		if err := os.WriteFile(file, []byte(example[1]), 0o600); err != nil {
			t.Fatal(err)
		}
		status, stdout, stderr := invoke("run", "--strict", "--for", "10s", "--state-dir", t.TempDir(), file)
		if status != exitFine || stdout != want.String() {
			t.Errorf("%s\nexit status %d, and printed:\n%s%s", example[1], status, stdout, stderr)
		}
	}
}
