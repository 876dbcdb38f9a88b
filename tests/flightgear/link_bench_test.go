package flightgear_test

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"

	"github.com/propscript/propscript"
	"github.com/propscript/propscript/remote/flightgear"
	"github.com/propscript/propscript/tree"
)

const carried, updates, updateRate = 200, 150, 30

// BenchmarkLinkRoundTrip writes 200 properties at 30 Hz, and times how long it takes to hear
// of them through aliases in FlightGear. A bare WebSocket client does the same, for the ratio.
func BenchmarkLinkRoundTrip(b *testing.B) {
	start(b, "--prop:/sim/http/property-websocket/update-interval-secs=0", "--config="+absolute(b, "testdata/link/aliases.xml"))
	var bare, linked trips
	for b.Loop() {
		bare.overBareSocket(b)
		linked.overLink(b)
	}
	b.ReportMetric(bare.median(), "bare-ms")
	b.ReportMetric(linked.median(), "link-ms")
	b.ReportMetric(linked.median()/bare.median(), "link/bare")
	b.ReportMetric(float64(len(linked.milliseconds))/float64(len(bare.milliseconds)), "seen-link/bare")
}

type trips struct {
	sentAt       []time.Time
	milliseconds []float64
}

// Each update has a new value, and no value of an earlier run is taken for one.
var firstValue = 1

func (t *trips) begin() { firstValue, t.sentAt = firstValue+updates, nil }

func (t *trips) send() int {
	t.sentAt = append(t.sentAt, time.Now())
	return firstValue + len(t.sentAt) - 1
}

func (t *trips) hear(value int, at time.Time) {
	if update := value - firstValue; update >= 0 && update < len(t.sentAt) {
		t.milliseconds = append(t.milliseconds, at.Sub(t.sentAt[update]).Seconds()*1000)
	}
}

func (t *trips) median() float64 {
	return slices.Sorted(slices.Values(t.milliseconds))[len(t.milliseconds)/2]
}

func paths(branch string) (list []string) {
	for i := range carried {
		list = append(list, fmt.Sprintf("/bench/%s[%d]", branch, i))
	}
	return list
}

func (t *trips) overBareSocket(b *testing.B) {
	t.begin()
	ctx, cancel := context.WithCancel(b.Context())
	defer cancel()
	socket, _, err := websocket.Dial(ctx, "ws://"+httpd+"/PropertyListener", nil)
	if err == nil {
		err = wsjson.Write(ctx, socket, map[string]any{"command": "addListener", "nodes": paths("back")})
	}
	if err != nil {
		b.Fatal(err)
	}
	heard, ended := map[int]time.Time{}, make(chan struct{})
	go func() {
		defer close(ended)
		for _, text, err := socket.Read(ctx); err == nil; _, text, err = socket.Read(ctx) {
			var pushed struct{ Index, Value int }
			if json.Unmarshal(text, &pushed) == nil && pushed.Index == carried-1 {
				heard[pushed.Value] = time.Now()
			}
		}
	}()
	clock := time.Tick(time.Second / updateRate)
	for range updates {
		<-clock
		if err := wsjson.Write(ctx, socket, map[string]any{"command": "set", "nodes": paths("out"), "values": slices.Repeat([]int{t.send()}, carried)}); err != nil {
			b.Fatal(err)
		}
	}
	cancel()
	<-ended
	for value, at := range heard {
		t.hear(value, at)
	}
}

func (t *trips) overLink(b *testing.B) {
	t.begin()
	host, err := propscript.New(propscript.Options{Rate: updateRate, Speed: 1, KeepAlive: true})
	if err != nil {
		b.Fatal(err)
	}
	defer host.Close()
	link, err := flightgear.Dial(b.Context(), host, httpd, func(error) {})
	if err != nil {
		b.Fatal(err)
	}
	defer link.Close()
	var out []*tree.Node
	host.AfterTick(func() { // before the link's own, which sends
		value := t.send()
		for _, node := range out {
			_ = node.SetFloat(float64(value))
		}
	})
	host.SetPeer(link)
	if err := host.Load(); err != nil {
		b.Fatal(err)
	}
	for i, path := range paths("back") {
		back := host.Tree().Find(path)
		back.Listen(tree.OnChange, func(tree.Event) {
			if i == carried-1 {
				t.hear(int(back.Int()), time.Now())
			}
		})
		out = append(out, host.Tree().Find(paths("out")[i]))
	}
	if err := host.RunFor(b.Context(), updates*time.Second/updateRate); err != nil {
		b.Fatal(err)
	}
}
