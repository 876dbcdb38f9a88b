// Command bench runs the same workloads in propscript and in real FlightGear's
// Nasal, one after the other, and prints how much faster propscript is. Run it
// from the project's folder; tests/flightgear/with-flightgear says what it needs.
package main

import (
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"text/tabwriter"
)

type measurement struct {
	name        string
	nanoseconds float64
	checksum    string
}

func main() {
	rounds := flag.Int("rounds", 5, "how often to run each side; the best time counts")
	flag.Parse()
	if err := compare(*rounds); err != nil {
		log.Fatal(err)
	}
}

func compare(rounds int) error {
	scratch, err := os.MkdirTemp("", "bench")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	binary := filepath.Join(scratch, "propscript")
	if _, err := output("go", "build", "-o", binary, "./cmd/propscript"); err != nil {
		return err
	}
	// Taking turns keeps a slow spell of the machine from favouring one side.
	var nasal, lua []measurement
	for range rounds {
		if nasal, err = improve(nasal, "tests/flightgear/with-flightgear", "--nasal", "tests/bench/workloads.nas"); err != nil {
			return err
		}
		if lua, err = improve(lua, binary, "run", "tests/bench/workloads.lua"); err != nil {
			return err
		}
	}
	if err := report(nasal, lua); err != nil {
		return err
	}
	return compareTesting(binary, scratch, rounds)
}

// improve runs a command once more, and keeps the best time of each workload.
func improve(best []measurement, command string, arguments ...string) ([]measurement, error) {
	text, err := output(command, arguments...)
	if err != nil {
		return nil, err
	}
	var latest []measurement
	for line := range strings.Lines(text) {
		var m measurement
		if _, err := fmt.Sscan(line, &m.name, &m.nanoseconds, &m.checksum); err != nil {
			return nil, fmt.Errorf("%s printed %q, want a name, a time and a checksum", command, line)
		}
		if i := len(latest); i < len(best) {
			m.nanoseconds = min(m.nanoseconds, best[i].nanoseconds)
		}
		latest = append(latest, m)
	}
	return latest, nil
}

func output(command string, arguments ...string) (string, error) {
	text, err := exec.Command(command, arguments...).Output()
	if failure, ok := errors.AsType[*exec.ExitError](err); ok {
		err = fmt.Errorf("%s: %w\n%s", command, err, failure.Stderr)
	}
	return string(text), err
}

func report(nasal, lua []measurement) error {
	if len(nasal) == 0 || len(nasal) != len(lua) {
		return fmt.Errorf("got %d results from Nasal and %d from Lua", len(nasal), len(lua))
	}
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', tabwriter.AlignRight)
	fmt.Fprintln(table, "workload\tNasal ns\tpropscript ns\tratio\t")
	for i, theirs := range nasal {
		ours := lua[i]
		if ours.name != theirs.name || ours.checksum != theirs.checksum {
			return fmt.Errorf("the two sides computed different things: %v and %v", theirs, ours)
		}
		fmt.Fprintf(table, "%s\t%.0f\t%.0f\t%.1f×\t\n", ours.name, theirs.nanoseconds, ours.nanoseconds, theirs.nanoseconds/ours.nanoseconds)
	}
	return table.Flush()
}
