//go:build linux

// Command bench measures propscript against real FlightGear, SimGear and Lua, and
// against itself at ten times the size. Run it from the project's folder, on an idle
// Linux machine. docs/performance.md says what it needs.
package main

import (
	"bytes"
	"errors"
	"flag"
	"fmt"
	"hash/crc32"
	"io"
	"log"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"syscall"
	"time"
)

type bench struct {
	rounds          int
	scratch, binary string
}

func main() {
	var b bench
	flag.IntVar(&b.rounds, "rounds", 5, "how often to run each side; the best time counts")
	record := flag.Bool("record-pgo", false, "write the profile that guides the compiler, and measure nothing")
	flag.Parse()
	var err error
	if b.scratch, err = os.MkdirTemp("", "bench"); err != nil {
		log.Fatal(err)
	}
	if *record {
		err = b.recordProfile()
	} else {
		err = b.runParts(flag.Args())
	}
	if err := errors.Join(err, os.RemoveAll(b.scratch)); err != nil {
		log.Fatal(err)
	}
}

// runParts runs the named parts, or all.
func (b *bench) runParts(names []string) error {
	b.binary = filepath.Join(b.scratch, "propscript")
	if _, err := run("go", "build", "-o", b.binary, "./cmd/propscript"); err != nil {
		return err
	}
	for _, part := range []struct {
		name string
		run  func() error
	}{{"nasal", b.againstNasal}, {"xml", b.againstSimGear}, {"idle", b.idleTicks}, {"growth", b.growth}, {"aircraft", b.aircraft}, {"suites", b.suites}} {
		if len(names) == 0 || slices.Contains(names, part.name) {
			fmt.Printf("\n## %s\n", part.name)
			if err := part.run(); err != nil {
				return err
			}
		}
	}
	return nil
}

// cost is that of a whole process.
type cost struct {
	seconds, peakMiB float64
	output           string // its start
	digest           uint32 // of all its output
}

// head keeps this process small, since a child's peak memory starts from its parent's.
type head []byte

func (h *head) Write(p []byte) (int, error) {
	*h = append(*h, p[:min(len(p), 4096-len(*h))]...)
	return len(p), nil
}

func run(command ...string) (cost, error) {
	var stderr bytes.Buffer
	var stdout head
	digest := crc32.NewIEEE()
	process := exec.Command(command[0], command[1:]...)
	process.Stdout, process.Stderr = io.MultiWriter(&stdout, digest), &stderr
	began := time.Now()
	if err := process.Run(); err != nil {
		return cost{}, fmt.Errorf("%s: %w\n%s", command, err, &stderr)
	}
	return cost{time.Since(began).Seconds(), float64(process.ProcessState.SysUsage().(*syscall.Rusage).Maxrss) / 1024, string(stdout), digest.Sum32()}, nil
}

// race returns each command's lowest cost. Taking turns keeps a slow spell of the machine from favouring one.
func race(rounds int, commands ...[]string) ([]cost, error) {
	best := slices.Repeat([]cost{{seconds: math.Inf(1), peakMiB: math.Inf(1)}}, len(commands))
	for range rounds {
		for i, command := range commands {
			c, err := run(command...)
			if err != nil {
				return nil, err
			}
			best[i] = cost{min(best[i].seconds, c.seconds), min(best[i].peakMiB, c.peakMiB), c.output, c.digest}
		}
	}
	return best, nil
}

// write makes a scratch file, and returns its name.
func (b *bench) write(name, text string) string {
	file := filepath.Join(b.scratch, name)
	if err := os.WriteFile(file, []byte(text), 0o600); err != nil {
		log.Fatal(err)
	}
	return file
}
