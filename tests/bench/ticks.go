package main

import (
	"fmt"
	"strconv"
	"strings"
)

// The script times its own ticks, so that making the timers does not count.
const idleScript = `for i = 1, %d do
	maketimer(1e6 + i, function() end):start()
	setlistener("/idle[" .. i .. "]", function() end)
end
local stamp = maketimestamp()
settimer(function() stamp:stamp() end, 1)
settimer(function() print("tick", stamp:elapsedUSec() * 1000 / 600000, 0) end, 10001)`

func (b *bench) idleTicks() (err error) {
	var best [2][]measurement
	for range b.rounds {
		for i, count := range []int{10, 10_000} {
			if best[i], err = improve(best[i], []string{b.binary, "run", "--for", "10002s", b.write("idle.lua", fmt.Sprintf(idleScript, count))}); err != nil {
				return err
			}
		}
	}
	few, many := best[0][0].nanoseconds, best[1][0].nanoseconds
	fmt.Printf("a tick with 10 idle timers and listeners %.0f ns, with 10,000 %.0f ns: %.2f×\n", few, many, many/few)
	return nil
}

// aircraft compares the usual build with one that has no profile to guide it.
func (b *bench) aircraft() error {
	const seconds = 60
	plain := b.binary + "-plain"
	if _, err := run("go", "build", "-pgo=off", "-o", plain, "./cmd/propscript"); err != nil {
		return err
	}
	for _, flight := range []string{"scripts/trainer scripts/trainer/demo.lua", "scripts/twinjet --prop /controls/procedures/start=true"} {
		arguments := append([]string{"run", "--for", strconv.Itoa(seconds) + "s"}, strings.Fields(flight)...)
		best, err := race(8*b.rounds, append([]string{b.binary}, arguments...), append([]string{plain}, arguments...))
		if err != nil {
			return err
		}
		fmt.Printf("%s: %.0f× real time, and %.0f× without default.pgo\n", arguments[3], seconds/best[0].seconds, seconds/best[1].seconds)
	}
	return nil
}
