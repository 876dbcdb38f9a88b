package remote_test

import (
	"context"
	"errors"
	"log"
	"time"

	"github.com/propscript/propscript"
	"github.com/propscript/propscript/remote"
	"github.com/propscript/propscript/remote/flightgear"
	"github.com/propscript/propscript/remote/generic"
	"github.com/propscript/propscript/remote/web"
)

// withHost stands for the rest of a program. These examples wait for other programs, so they are only compiled.
func withHost(use func(context.Context, *propscript.Host) error) {
	host, err := propscript.New(propscript.Options{KeepAlive: true})
	if err == nil {
		err = errors.Join(use(context.Background(), host), host.Close())
	}
	if err != nil {
		log.Fatal(err)
	}
}

func Example_server() {
	const token = "secret"
	withHost(func(ctx context.Context, host *propscript.Host) error {
		access := remote.Access{Token: token}
		listener, err := access.Listen("8080")
		if err != nil {
			return err
		}
		served := make(chan error, 1)
		go func() { served <- web.Serve(ctx, host, listener, access) }()
		return errors.Join(host.Run(ctx), <-served)
	})
}

func Example_genericChannel() {
	withHost(func(_ context.Context, host *propscript.Host) error {
		channel, err := generic.Open(host, "file,out,10,flight.csv,panel", generic.Options{Folders: []string{"."}})
		if err != nil {
			return err
		}
		return errors.Join(host.Advance(time.Minute), channel.Close())
	})
}

func Example_flightGear() {
	withHost(func(ctx context.Context, host *propscript.Host) error {
		link, err := flightgear.Dial(ctx, host, "localhost:8080", func(why error) { log.Println("waiting:", why) })
		if err != nil {
			return err
		}
		defer link.Close()
		host.SetPeer(link)
		if err := host.Load("scripts/trainer/electrical.lua"); err != nil {
			return err
		}
		return host.Run(link.Lost())
	})
}
