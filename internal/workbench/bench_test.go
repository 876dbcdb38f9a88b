package workbench

import (
	"slices"
	"testing"
	"time"

	"github.com/coder/websocket/wsjson"

	"github.com/propscript/propscript"
	"github.com/propscript/propscript/remote"
)

// announcing tells when a request has reached the host's queue.
type announcing struct {
	*propscript.Host
	posted chan struct{}
}

func (a announcing) Post(work func()) {
	a.Host.Post(work)
	a.posted <- struct{}{}
}

// BenchmarkOpenPage times two twinjets in turn: one with no server, and one that answers a
// page as often, for each tick, as in real time. It times the host's goroutine, answers included.
func BenchmarkOpenPage(b *testing.B) {
	const ticksPerFrame, framesPerSurvey = 3, 20 // as static/connection.js asks, at 60 Hz
	alone, watched := must(propscript.New(propscript.Options{})), must(propscript.New(propscript.Options{}))
	defer alone.Close()
	check(alone.Load(twinjet))
	posted := make(chan struct{}, 1)
	r := serveHost(b, watched, New(announcing{watched, posted}), "0", remote.Access{}, twinjet)
	hosts := [2]*propscript.Host{alone, watched}
	for _, host := range hosts {
		check(host.Tree().Find("/controls/procedures/start").SetBool(true))
		check(host.Advance(2 * time.Minute))
	}

	screen := &view{
		Count: 60, First: 24, Selected: "/systems/electrical/battery/volts",
		Open: []string{"/controls", "/controls/electric", "/systems", "/systems/electrical", "/systems/electrical/battery",
			"/systems/electrical/left-generator", "/systems/electrical/left-bus", "/systems/electrical/essential-bus"},
		Pins: []string{"/systems/electrical/essential-bus/volts", "/systems/engine/spool/output",
			"/systems/hydraulic/line/pressure-psi", "/consumables/fuel/tank/level-gal_us"},
		Shown: []string{freezePath, "/sim/speed-up", "/sim/description"},
	}
	for _, active := range failureSwitches(watched.Tree()) {
		screen.Shown = append(screen.Shown, active.Path())
	}
	for _, path := range slices.Concat(screen.Open, screen.Pins, screen.Shown) {
		must(watched.Tree().Require(path))
	}

	socket := r.dial()
	var spent [2]time.Duration
	var ratios []float64
	for ; b.Loop(); screen = nil {
		var second [2]time.Duration
		for i := range framesPerSurvey {
			check(wsjson.Write(r.ctx, socket, request{View: screen, Survey: i == 0}))
			<-posted
			for _, turn := range []int{i % 2, 1 - i%2} {
				start := time.Now()
				check(hosts[turn].Advance(ticksPerFrame * time.Second / 60))
				second[turn] += time.Since(start)
			}
			_, _, err := socket.Read(r.ctx)
			check(err)
		}
		spent[0], spent[1] = spent[0]+second[0], spent[1]+second[1]
		ratios = append(ratios, second[1].Seconds()/second[0].Seconds())
	}
	slices.Sort(ratios)
	ticks := float64(b.N * framesPerSurvey * ticksPerFrame)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(spent[0].Seconds()*1e6/ticks, "µs/tick-alone")
	b.ReportMetric(spent[1].Seconds()*1e6/ticks, "µs/tick-with-page")
	b.ReportMetric(spent[1].Seconds()/spent[0].Seconds(), "ratio")
	b.ReportMetric(ratios[len(ratios)/2], "median-ratio")
}
