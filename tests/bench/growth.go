package main

import (
	"errors"
	"fmt"
	"strings"
)

// Each script gets its size as N.
var growingScripts = []struct {
	name   string
	usual  int
	source string
}{
	{"nodes", 16_000, `for i = 0, N - 1 do setprop("/a" .. math.floor(i / 400) .. "/b" .. math.floor(i / 20) % 20 .. "/c" .. i % 20, i) end`},
	{"siblings", 10_000, `local parent = props.getNode("/list", true)
		for i = 0, N - 1 do parent:addChild("item") end
		for i = 0, N - 1 do parent:getChild("item", i):setValue(i) end`},
	{"timers", 10_000, `for i = 1, N do settimer(function() end, i / N) end`},
	{"listeners", 10_000, `for i = 1, N do setlistener("/switch[" .. i .. "]", function() end) end
		for i = 1, N do setprop("/switch", i, true) end`},
	{"components", 200, `local T, component = require "datatype", require "component"
		local Stage = component.define { name = "stage", inputs = { a = T.Q }, outputs = { b = T.Q },
			update = function(self) self.outputs.b = self.inputs.a + 1 end }
		for i = 1, N do Stage.new("/stage[" .. i .. "]"):wire { a = "/stage[" .. i - 1 .. "]/b" } end`},
}

const suite = `for i = 1, %d do it("sets " .. i, function() setprop("/a", i) sim.advance(1) assert.equal(i, getprop("/a")) end) end`

type growing struct {
	name    string
	usual   int
	command func(size int) []string
}

func (b *bench) growingWork() (all []growing) {
	for _, s := range growingScripts {
		all = append(all, growing{s.name, s.usual, func(size int) []string {
			return []string{b.binary, "run", "--for", "1s", b.write(fmt.Sprintf("%d.lua", size), fmt.Sprintf("local N = %d\n%s", size, s.source))}
		}})
	}
	return append(all,
		growing{"XML elements", 18_000, func(size int) []string {
			body := strings.Repeat(`<part><name>pump</name><rpm type="double">1200.5</rpm></part>`+"\n", size/3)
			return []string{b.binary, "dump", b.write(fmt.Sprintf("%d.xml", size), "<PropertyList>\n"+body+"</PropertyList>")}
		}},
		growing{"tests, 20 a file", 40, func(size int) []string {
			command := []string{b.binary, "test"}
			for first := 0; first < size; first += 20 {
				command = append(command, b.write(fmt.Sprintf("%d-%d_test.lua", size, first), fmt.Sprintf(suite, min(size, 20))))
			}
			return command
		}},
		growing{"tests in one file", 40, func(size int) []string {
			return []string{b.binary, "test", b.write(fmt.Sprintf("%d_test.lua", size), fmt.Sprintf(suite, size))}
		}})
}

// growth starts from the size of a large aircraft, and takes two tenfold steps. It leaves out
// what a run of size 1 costs, which would flatter the ratios.
func (b *bench) growth() error {
	for _, work := range b.growingWork() {
		var commands [][]string
		for _, size := range []int{1, work.usual, 10 * work.usual, 100 * work.usual} {
			// A child's peak memory starts from its parent's, so a small program must start it.
			commands = append(commands, append([]string{"time", "--format=%M"}, work.command(size)...))
		}
		best, err := race(4*b.rounds, commands[:3]...)
		largest, largestErr := race(b.rounds, commands[3])
		if err := errors.Join(err, largestErr); err != nil {
			return err
		}
		best = append(best, largest...)
		fmt.Printf("%6d %-17s", work.usual, work.name)
		for step := 1; step <= 2; step++ {
			base, from, to := best[0], best[step], best[step+1]
			fmt.Printf("  ×10: %4.1f× the time, %4.1f× the memory;", (to.seconds-base.seconds)/(from.seconds-base.seconds), (to.peakKiB-base.peakKiB)/(from.peakKiB-base.peakKiB))
		}
		fmt.Printf("  at last %.2f s, %.0f MiB\n", best[3].seconds, best[3].peakKiB/1024)
	}
	return nil
}
