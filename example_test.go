package propscript_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"os"
	"testing"
	"testing/fstest"
	"time"

	"github.com/propscript/propscript"
	"github.com/propscript/propscript/component"
	"github.com/propscript/propscript/datatype"
	"github.com/propscript/propscript/tree"
)

func Example() {
	host, err := propscript.New(propscript.Options{Stdout: os.Stdout, Stderr: os.Stderr})
	if err != nil {
		log.Fatal(err)
	}
	defer host.Close()
	err = errors.Join(
		host.Load("scripts/trainer"),
		host.Tree().Find("/controls/switches/master-bat").SetBool(true),
		host.Advance(10*time.Second))
	fmt.Printf("%.1f V, %v\n", host.Tree().Find("/systems/electrical/volts").Float(), err)
	// Output: 24.0 V, <nil>
}

// hostWith returns a host whose only file is main.lua.
func hostWith(script string) *propscript.Host {
	files := fstest.MapFS{"main.lua": {Data: []byte(script)}} // or an embed.FS
	host, err := propscript.New(propscript.Options{Stdout: os.Stdout, FS: files, KeepAlive: true})
	check(err)
	return host
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

type Radio struct {
	Volume  float64
	Presets []float64
}

func (r *Radio) Tune(mhz float64) error {
	if mhz < 118 {
		return fmt.Errorf("%v MHz is below the band", mhz)
	}
	r.Presets = append(r.Presets, mhz)
	return nil
}

func ExampleHost_Expose() {
	host, radio := hostWith(`radio.Volume = 0.5
		radio:Tune(118.1)
		print(#radio.Presets, radio.Presets[1])
		radio:Tune(90)`), &Radio{}
	defer host.Close()
	check(host.Expose("radio", radio))
	if failure, ok := errors.AsType[*propscript.ScriptError](host.Load("main.lua")); ok {
		fmt.Println(radio.Volume, failure.Message)
	}
	// Output:
	// 1	118.1
	// 0.5 main.lua:4: radio:Tune: 90 MHz is below the band
}

func ExampleHost_Post() {
	host := hostWith(`setlistener("/switch", function(switch) print("switch", switch:getValue()) end)`)
	defer host.Close()
	check(host.Load("main.lua"))
	ctx, stop := context.WithCancel(context.Background())
	go host.Post(func() {
		check(host.Tree().Find("/switch").SetBool(true))
		stop()
	})
	fmt.Println(host.Run(ctx))
	// Output:
	// switch	true
	// context canceled
}

func ExampleHost_Tree_tie() {
	host, altitude := hostWith(`setprop("/position/altitude-ft", getprop("/position/altitude-ft") + 500)`), 3000.0
	defer host.Close()
	node, err := host.Tree().Ensure("/position/altitude-ft")
	check(err)
	check(tree.Tie(node, &altitude))
	check(host.Load("main.lua"))
	fmt.Println(altitude)
	// Output: 3500
}

func ExampleHost_Components() {
	host := hostWith(`setprop("/bus/volts", 24)
		require("component").connect("/bus/volts", "/lamp/volts")
		settimer(function() print(getprop("/lamp/lit"), pcall(setprop, "/lamp/lit", false)) end, 1)`)
	defer host.Close()
	root, err := host.Tree().Ensure("/lamp")
	check(err)
	var lamp *component.Instance
	lamp, err = host.Components().New(&component.Definition{Name: "lamp", Ports: []component.PortSpec{
		{Name: "volts", Direction: component.Input, Type: datatype.Q},
		{Name: "lit", Direction: component.Output, Type: datatype.Boolean},
	}}, root, func(dt float64) {
		check(lamp.Port("lit").Set(lamp.Port("volts").Get().(float64) > 18))
	})
	check(err)
	check(host.Load("main.lua"))
	check(host.Advance(time.Second))
	// Output: true	false	setprop: /lamp/lit: it is an output of lamp at /lamp, and cannot have a second writer
}

func TestTheAutopilot(t *testing.T) {
	propscript.Test(t, propscript.TestOptions{}, "scripts/autopilot")
}
