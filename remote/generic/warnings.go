package generic

import (
	"fmt"
	"sync"

	"github.com/propscript/propscript/remote"
)

// warnings tells of each of a channel's troubles once. Any goroutine may add one.
type warnings struct {
	host remote.Host
	spec string

	mutex   sync.Mutex
	told    map[topic]bool
	waiting []string
}

// A topic holds nothing that a peer chooses, so there are only a few.
type topic struct {
	chunk  *chunk
	format string
}

// once queues a warning, unless that format was used for that chunk, which may be nil.
func (w *warnings) once(c *chunk, format string, arguments ...any) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	if about := (topic{c, format}); !w.told[about] {
		w.told[about] = true
		w.waiting = append(w.waiting, fmt.Sprintf(format, arguments...))
	}
}

// flush must run on the host's goroutine.
func (w *warnings) flush() {
	w.mutex.Lock()
	waiting := w.waiting
	w.waiting = nil
	w.mutex.Unlock()
	for _, message := range waiting {
		w.host.Warn("--generic=%s: %s", w.spec, message)
	}
}
