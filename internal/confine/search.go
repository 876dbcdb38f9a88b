package confine

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
)

// Search reads the first file called name under any of the folders, skipping
// empty ones. As in FlightGear, a leading slash does not make name absolute.
// Backslashes count as slashes, since aircraft are written on Windows too.
func Search(read func(string) ([]byte, error), name string, folders ...string) (path string, data []byte, err error) {
	var tried []string
	var refusal error
	for _, folder := range folders {
		path = filepath.Join(folder, strings.ReplaceAll(name, `\`, "/"))
		if folder == "" || slices.Contains(tried, path) {
			continue
		}
		tried = append(tried, path)
		if data, err = read(path); err == nil {
			return path, data, nil
		}
		if refusal == nil && !errors.Is(err, fs.ErrNotExist) {
			refusal = err
		}
	}
	if refusal != nil {
		return "", nil, refusal
	}
	return "", nil, fmt.Errorf("%w (looked for %s)", fs.ErrNotExist, strings.Join(tried, " and "))
}
