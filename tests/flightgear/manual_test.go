package flightgear_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"testing"
)

func TestTheManualsNasalPrintsWhatItShows(t *testing.T) {
	needFlightGear(t)
	page, err := os.ReadFile("../../docs/from-nasal.md")
	var source, want []byte
	for _, example := range regexp.MustCompile("(?s)```nasal\n(.*?)```").FindAllSubmatch(page, -1) {
		source = append(source, example[1]...)
	}
	for _, shown := range regexp.MustCompile(`#--> (.*\n)`).FindAllSubmatch(source, -1) {
		want = append(want, shown[1]...)
	}
	file := filepath.Join(t.TempDir(), "example.nas")
	if err != nil || len(want) == 0 || os.WriteFile(file, append(source, `fgcommand("exit");`...), 0o600) != nil {
		t.Fatal("found no example to run:", err)
	}
	if got, err := exec.Command("./with-flightgear", "--nasal", file).Output(); err != nil || string(got) != string(want) {
		t.Errorf("got %q and the error %v, want %q", got, err, want)
	}
}
