package main

import (
	"fmt"
	"path/filepath"
)

// suites times one test against one start of FlightGear, and a large suite on one core against two.
func (b *bench) suites() error {
	trainer, err := filepath.Abs("scripts/trainer")
	if err != nil {
		return err
	}
	const flights = `for i = 1, %d do it("flies " .. i, function() sim.load(%q) sim.advance(10) end) end`
	many := b.write("many_test.lua", fmt.Sprintf(flights, 200, trainer))
	best, err := race(b.rounds,
		[]string{"tests/flightgear/with-flightgear", "--nasal", b.write("exit.nas", `fgcommand("exit");`)},
		[]string{b.binary, "test", b.write("one_test.lua", fmt.Sprintf(flights, 1, trainer))},
		[]string{"env", "GOMAXPROCS=1", b.binary, "test", many},
		[]string{"env", "GOMAXPROCS=2", b.binary, "test", many})
	if err != nil {
		return err
	}
	fmt.Printf("FlightGear with one script %.2f s, one test %.3f s: %.0f×\n", best[0].seconds, best[1].seconds, best[0].seconds/best[1].seconds)
	fmt.Printf("200 tests on one core %.2f s, on two %.2f s: %.2f×\n", best[2].seconds, best[3].seconds, best[2].seconds/best[3].seconds)
	return nil
}
