// Package confine reads files on behalf of scripts and XML includes, which may
// see only the folders that the user named.
package confine

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
)

// ErrOutside is the cause of a refusal to read a file in no allowed folder.
var ErrOutside = errors.New("outside the aircraft's folder and the root folder (--root)")

// Folders is a set of readable folders. The zero value allows nothing.
type Folders struct {
	folders []string
	files   []string // Named by the user, so readable even as links that lead elsewhere.
}

// AllowRoot makes everything under the root folder readable, if there is one.
func (f *Folders) AllowRoot(root string) error {
	if root == "" {
		return nil
	}
	if err := f.allow(root); err != nil {
		return fmt.Errorf("root folder %w", err)
	}
	return nil
}

func (f *Folders) allow(dir string) error {
	resolved, err := resolve(dir)
	if err != nil {
		return Explain(dir, err)
	}
	if info, err := os.Stat(resolved); err != nil || !info.IsDir() {
		return fmt.Errorf("%s: not a folder", dir)
	}
	if !slices.Contains(f.folders, resolved) {
		f.folders = append(f.folders, resolved)
	}
	return nil
}

// AllowFile makes a file readable, and everything under the folder it is in.
func (f *Folders) AllowFile(name string) error {
	if _, err := os.Stat(name); err != nil {
		return Explain(name, err)
	}
	f.files = append(f.files, filepath.Clean(name))
	return f.allow(filepath.Dir(name))
}

// Named returns the folders of the files that AllowFile was given.
func (f *Folders) Named() (folders []string) {
	for _, file := range f.files {
		folders = append(folders, filepath.Dir(file))
	}
	return folders
}

// ReadFile reads a file whose real place, after links, is in an allowed folder.
func (f *Folders) ReadFile(name string) ([]byte, error) {
	data, err := f.read(name)
	return data, Explain(name, err)
}

func (f *Folders) read(name string) ([]byte, error) {
	if slices.Contains(f.files, filepath.Clean(name)) {
		return os.ReadFile(name)
	}
	resolved, err := resolve(name)
	if err != nil {
		return nil, err
	}
	for _, folder := range f.folders {
		if inside, err := filepath.Rel(folder, resolved); err == nil && filepath.IsLocal(inside) {
			return readInRoot(folder, inside)
		}
	}
	return nil, ErrOutside
}

// readInRoot holds even if a link is swapped in after the path was resolved.
func readInRoot(folder, name string) ([]byte, error) {
	root, err := os.OpenRoot(folder)
	if err != nil {
		return nil, err
	}
	defer root.Close()
	if info, err := root.Stat(name); err == nil && !info.Mode().IsRegular() {
		return nil, errors.New("not a regular file")
	}
	return root.ReadFile(name)
}

func resolve(name string) (string, error) {
	absolute, err := filepath.Abs(name)
	if err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(absolute)
}

// Explain words a file error as "NAME: cause", without the system call's name.
func Explain(name string, err error) error {
	if err == nil {
		return nil
	}
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathError.Err
	}
	return fmt.Errorf("%s: %w", name, err)
}
