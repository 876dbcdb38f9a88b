package watch

import (
	"cmp"
	"context"
	"path/filepath"
	"slices"
	"strings"

	"github.com/propscript/propscript/internal/runtime"
)

// reloader belongs to the goroutine that owns the runtime.
type reloader struct {
	runtime *runtime.Runtime
	watcher *Watcher
	names   map[string]string // each Lua file that is loaded, by its place after links
}

// Reload replaces a runtime's scripts as their files are saved, until stop is called.
// paths are those that were loaded. It reports among the runtime's diagnostics.
func Reload(r *runtime.Runtime, paths []string) (stop func() error, err error) {
	watcher, err := New()
	if err != nil {
		return nil, err
	}
	l := &reloader{runtime: r, watcher: watcher, names: map[string]string{}}
	if err = watcher.Add(paths...); err == nil {
		err = l.followSources()
	}
	if err != nil {
		_ = watcher.Close() // The failure to follow says more.
		return nil, err
	}
	ctx, cancel := context.WithCancel(context.Background())
	ended := make(chan struct{})
	go func() {
		defer close(ended)
		for ctx.Err() == nil {
			saved, err := watcher.Wait(ctx)
			r.Post(func() {
				if ctx.Err() == nil {
					l.reload(saved, err)
				}
			})
		}
	}()
	return func() error { cancel(); <-ended; return watcher.Close() }, nil
}

func realPlace(file string) string {
	place, _ := filepath.Abs(file)
	if resolved, err := filepath.EvalSymlinks(place); err == nil {
		return resolved
	}
	return place
}

func (l *reloader) followSources() error {
	for _, file := range l.runtime.Sources() {
		place := realPlace(file)
		l.names[place] = file
		if err := l.watcher.Add(file, place); err != nil {
			return err
		}
	}
	return nil
}

func (l *reloader) reload(saved []string, err error) {
	if err == nil {
		err = l.watcher.Add(saved...) // for new folders
	}
	var files []string
	for _, file := range saved {
		if strings.EqualFold(filepath.Ext(file), ".lua") {
			files = append(files, cmp.Or(l.names[realPlace(file)], file))
		} else if slices.ContainsFunc(l.runtime.SetFiles(), func(set string) bool { return realPlace(set) == realPlace(file) }) {
			l.runtime.Warn("notice: %s has changed, and XML is read only at the start: run again to load it", file)
		}
	}
	if len(files) > 0 {
		if names, err := l.runtime.Reload(files); err != nil {
			l.runtime.Warn("%v\nnot reloaded: the old version of %s goes on running", err, strings.Join(names, ", "))
		} else if len(names) > 0 {
			l.runtime.Warn("reloaded %s at %.3f s", strings.Join(names, ", "), l.runtime.Time())
		}
	}
	if err == nil {
		err = l.followSources()
	}
	if err != nil {
		l.runtime.Warn("warning: --watch may miss a save: %v", err)
	}
}
