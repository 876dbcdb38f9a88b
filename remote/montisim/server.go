// Package montisim speaks MontiSim's adapter protocol, so that a component can
// be the autopilot of a simulated vehicle.
package montisim

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"net"
	"strings"
	"sync"

	"github.com/propscript/propscript/component"
)

const maxConnections = 256

// Program is a component in a host of its own. One goroutine uses it.
type Program struct {
	Instance *component.Instance
	// Cycle runs one tick of that many seconds.
	Cycle func(seconds float64) error
	// Close releases the host.
	Close func()
}

// Serve answers clients until the context ends, and then closes the listener
// and their connections. Each INIT calls start, on its connection's goroutine.
func Serve(ctx context.Context, listener net.Listener, start func() (*Program, error)) error {
	var clients sync.WaitGroup
	defer clients.Wait()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	context.AfterFunc(ctx, func() { listener.Close() })

	places := make(chan struct{}, maxConnections)
	for {
		connection, err := listener.Accept()
		if ctx.Err() != nil {
			return nil
		} else if err != nil {
			return err
		}
		clients.Go(func() {
			defer connection.Close()
			defer context.AfterFunc(ctx, func() { connection.Close() })()
			select {
			case places <- struct{}{}:
				converse(connection, &session{start: start})
				<-places
			default:
				_, _ = connection.Write(errorFrame(fmt.Errorf("more than %d connections", maxConnections))) // It is closed either way.
			}
		})
	}
}

// converse goes on after an ERROR, since a bad frame does not hide where the next one starts.
func converse(connection net.Conn, s *session) {
	defer s.close()
	for input := bufio.NewReader(connection); ; {
		id, payload, err := readFrame(input)
		if errors.Is(err, errCutShort) {
			_, _ = connection.Write(errorFrame(err)) // The client may be gone.
		}
		if err != nil || id == idEnd {
			return
		}
		reply, err := s.answer(id, payload)
		if err != nil {
			reply = errorFrame(err)
		}
		if _, err := connection.Write(reply); err != nil {
			return
		}
	}
}

func errorFrame(err error) []byte {
	message := strings.ReplaceAll(err.Error(), "\x00", `\0`)
	message = strings.ToValidUTF8(message[:min(len(message), maxPayload-1)], "")
	frame, _ := appendFrame(nil, idError, append([]byte(message), 0))
	return frame
}
