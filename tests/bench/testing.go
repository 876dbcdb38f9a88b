package main

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"time"
)

// compareTesting times whole processes: one test against one start of
// FlightGear, and a large suite on one core against two.
func compareTesting(binary, scratch string, rounds int) error {
	trainer, err := filepath.Abs("scripts/trainer")
	if err != nil {
		return err
	}
	const suite = `for i = 1, %d do it("flies " .. i, function() sim.load(%q) sim.advance(10) end) end`
	exit, one, many := filepath.Join(scratch, "exit.nas"), filepath.Join(scratch, "one_test.lua"), filepath.Join(scratch, "many_test.lua")
	for file, text := range map[string]string{exit: `fgcommand("exit");`, one: fmt.Sprintf(suite, 1, trainer), many: fmt.Sprintf(suite, 200, trainer)} {
		if err := os.WriteFile(file, []byte(text), 0o600); err != nil {
			return err
		}
	}
	commands := [][]string{
		{"tests/flightgear/with-flightgear", "--nasal", exit},
		{binary, "test", one},
		{"env", "GOMAXPROCS=1", binary, "test", many},
		{"env", "GOMAXPROCS=2", binary, "test", many},
	}
	best := []float64{math.Inf(1), math.Inf(1), math.Inf(1), math.Inf(1)}
	for range rounds {
		for i, command := range commands {
			began := time.Now()
			if _, err := output(command[0], command[1:]...); err != nil {
				return err
			}
			best[i] = min(best[i], time.Since(began).Seconds())
		}
	}
	fmt.Printf("\nFlightGear with one script %.2f s, one test %.3f s: %.0f×\n", best[0], best[1], best[0]/best[1])
	fmt.Printf("200 tests on one core %.2f s, on two %.2f s: %.2f×\n", best[2], best[3], best[2]/best[3])
	return nil
}
