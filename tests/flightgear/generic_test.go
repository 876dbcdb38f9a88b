package flightgear_test

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/propscript/propscript"
	"github.com/propscript/propscript/remote/generic"
)

func TestGenericRecordsPassBothWays(t *testing.T) {
	needFlightGear(t)
	data := absolute(t, "testdata/generic")
	sent := []string{
		"int:/generic/sent/count=-258", "bool:/generic/sent/on=true", "double:/generic/sent/ratio=1.5",
		"double:/generic/sent/angle=370.125", "double:/generic/sent/frequency=118.1", "string:/generic/sent/name=N 172",
	}
	received := map[string]any{
		"ascii/count": -64.0, "ascii/on": true, "ascii/ratio": 3.0, "ascii/angle": 10.125, "ascii/fixed": 2.5,
		"ascii/name": "N 172", "ascii/word": -258.0, "ascii/wrapped": 42.0, "ascii/frequency": 11809.0,
		"binary/count": -258.0, "binary/on": true, "binary/ratio": 1.5, "binary/angle": 370.125,
		"binary/fixed": -0.449997, "binary/byte": -4.0, "binary/frequency": 11809.0,
	}

	host, err := propscript.New(propscript.Options{Props: sent})
	if err == nil {
		err = host.Load()
	}
	if err != nil {
		t.Fatal(err)
	}
	defer host.Close()

	ours, theirs := t.TempDir(), t.TempDir()
	options := []string{"--data=" + data}
	for _, setting := range sent {
		options = append(options, "--prop:"+setting)
	}
	// FlightGear gives up on a TCP peer that is not there, so ours open first.
	for _, pair := range [][2]string{
		{"socket,in,20,,5601,udp,both-ascii", "socket,out,20,127.0.0.1,5601,udp,both-ascii"},
		{"socket,out,20,,5602,tcp,both-ascii", "socket,in,20,127.0.0.1,5602,tcp,both-ascii"},
		{"socket,in,20,,5603,tcp,both-binary", "socket,out,20,127.0.0.1,5603,tcp,both-binary"},
		{"socket,out,20,,5604,udp,both-binary", "socket,in,20,127.0.0.1,5604,udp,both-binary"},
		{"file,out,20," + ours + "/ascii,both-ascii", "file,out,200," + theirs + "/ascii,both-ascii"},
		{"file,out,20," + ours + "/binary,both-binary", "file,out,200," + theirs + "/binary,both-binary"},
	} {
		channel, err := generic.Open(host, pair[0], generic.Options{Folders: []string{data}})
		if err != nil {
			t.Fatal(err)
		}
		defer channel.Close()
		options = append(options, "--generic="+pair[1])
	}
	flightGear := start(t, options...)

	advance := func() {
		if err := host.Advance(50 * time.Millisecond); err != nil {
			t.Fatal(err)
		}
	}
	for name, want := range received {
		path := "/generic/" + name
		eventually(t, fmt.Sprintf("%s is %v on both sides", path, want), func() bool {
			advance()
			here, there := host.Tree().Find(path), flightGear.get(path)
			if want, isNumber := want.(float64); isNumber {
				there, _ := there.(float64)
				return math.Abs(here.Float()-want) < 1e-6 && math.Abs(there-want) < 1e-6 // JSON has six decimals.
			}
			return here.Text() == fmt.Sprint(want) && there == want
		})
	}

	for name, size := range map[string]int{"ascii": 150, "binary": 60} { // two records or so
		var files [2][]byte
		eventually(t, "both sides have recorded "+name, func() bool {
			advance()
			files[0], _ = os.ReadFile(filepath.Join(ours, name))
			files[1], _ = os.ReadFile(filepath.Join(theirs, name))
			return len(files[0]) >= size && len(files[1]) >= size
		})
		if !strings.HasPrefix(string(files[1]), string(files[0][:size])) {
			t.Errorf("%s: we wrote\n%q\nand FlightGear\n%q", name, files[0][:size], files[1][:size])
		}
	}

	flightGear.set("/generic/sent/count", 40)
	if err := host.Tree().Find("/generic/sent/count").SetInt(80); err != nil {
		t.Fatal(err)
	}
	eventually(t, "each side has the other's new count", func() bool {
		advance()
		return host.Tree().Find("/generic/ascii/count").Int() == 10 && host.Tree().Find("/generic/binary/count").Int() == 40 &&
			flightGear.get("/generic/ascii/count") == 20.0 && flightGear.get("/generic/binary/count") == 80.0
	})
}
