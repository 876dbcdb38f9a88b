//go:build linux

package main

import (
	"fmt"
	"strings"
)

// Each script gets its size as N.
var growingScripts = []struct {
	name   string
	usual  int
	source string
}{
	{"nodes", 100_000, `for i = 0, N - 1 do setprop("/a" .. math.floor(i / 400) .. "/b" .. math.floor(i / 20) % 20 .. "/c" .. i % 20, i) end`},
	{"siblings", 100_000, `local parent = props.getNode("/list", true)
		for i = 0, N - 1 do parent:addChild("item") end
		for i = 0, N - 1 do parent:getChild("item", i):setValue(i) end`},
	{"timers", 50_000, `for i = 1, N do settimer(function() end, i / N) end`},
	{"listeners", 50_000, `for i = 1, N do setlistener("/switch[" .. i .. "]", function() end) end
		for i = 1, N do setprop("/switch", i, true) end`},
	{"components", 2_000, `local T, component = require "datatype", require "component"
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
		growing{"XML elements", 60_000, func(size int) []string {
			body := strings.Repeat(`<part><name>pump</name><rpm type="double">1200.5</rpm></part>`+"\n", size/3)
			return []string{b.binary, "dump", b.write(fmt.Sprintf("%d.xml", size), "<PropertyList>\n"+body+"</PropertyList>")}
		}},
		growing{"tests, 20 a file", 200, func(size int) []string {
			command := []string{b.binary, "test"}
			for first := 0; first < size; first += 20 {
				command = append(command, b.write(fmt.Sprintf("%d-%d_test.lua", size, first), fmt.Sprintf(suite, min(size, 20))))
			}
			return command
		}},
		growing{"tests in one file", 200, func(size int) []string {
			return []string{b.binary, "test", b.write(fmt.Sprintf("%d_test.lua", size), fmt.Sprintf(suite, size))}
		}})
}

// growth leaves out what a run of size 1 costs, which would flatter the ratios.
func (b *bench) growth() error {
	for _, work := range b.growingWork() {
		best, err := race(b.rounds, work.command(1), work.command(work.usual), work.command(10*work.usual))
		if err != nil {
			return err
		}
		base, usual, tenfold := best[0], best[1], best[2]
		fmt.Printf("%7d %-17s %.3f s, %3.0f MiB; ten times as many: %.1f× the time, %.1f× the memory\n", work.usual, work.name, usual.seconds, usual.peakMiB,
			(tenfold.seconds-base.seconds)/(usual.seconds-base.seconds), (tenfold.peakMiB-base.peakMiB)/(usual.peakMiB-base.peakMiB))
	}
	return nil
}
