package runtime

import (
	"maps"
	"path/filepath"
	"slices"
)

// fileSet holds absolute names.
type fileSet map[string]bool

func (s fileSet) meets(other fileSet) bool {
	for file := range other {
		if s[file] {
			return true
		}
	}
	return false
}

func absolute(file string) string {
	if full, err := filepath.Abs(file); err == nil {
		return full
	}
	return file
}

// noteRead records that all code that is loading now depends on the files.
func (o *Owner) noteRead(files fileSet) {
	maps.Copy(o.read, files)
	maps.Copy(o.runtime.current.read, files)
	for _, q := range o.runtime.requiring {
		maps.Copy(q.read, files)
	}
}

// Sources returns the absolute names of the Lua files that the loaded scripts are made of.
func (r *Runtime) Sources() []string {
	all := fileSet{}
	for _, owner := range r.scripts {
		maps.Copy(all, owner.read)
	}
	return slices.Sorted(maps.Keys(all))
}

// SetFiles returns the XML files that were named for loading, or found in an aircraft's folder.
func (r *Runtime) SetFiles() []string { return r.setFiles }
