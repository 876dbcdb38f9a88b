// Package remote holds what the network protocols below it share: their view of
// a host, and who may connect.
package remote

import (
	"context"

	"github.com/propscript/propscript/limits"
	"github.com/propscript/propscript/tree"
)

// Host is what a protocol needs of a propscript.Host. Post and Limits may be called
// from any goroutine, and the rest only from the one that owns the host.
type Host interface {
	Post(work func())
	Limits() limits.Set
	AfterTick(output func()) (stop func())
	Tree() *tree.Node
	Time() float64
	RealTime() float64
	RunCommand(name string, arguments *tree.Node) error
	Warn(format string, arguments ...any)
}

// Ask runs work on the host's goroutine, between ticks, and waits for its
// result. A connection that asks one thing at a time cannot flood the host.
func Ask[T any](ctx context.Context, host Host, work func() T) (result T, err error) {
	answer := make(chan T, 1)
	host.Post(func() { answer <- work() })
	select {
	case result = <-answer:
		return result, nil
	case <-ctx.Done():
		return result, ctx.Err()
	}
}
