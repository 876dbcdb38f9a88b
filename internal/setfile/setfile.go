// Package setfile reads an aircraft's XML into a tree, and finds the Lua modules
// that its <lua> section lists.
package setfile

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/propscript/propscript/internal/confine"
	"github.com/propscript/propscript/internal/spell"
	"github.com/propscript/propscript/tree"
	"github.com/propscript/propscript/tree/propertylist"
)

const suffix = "-set.xml"

// Reader loads any number of files into one tree.
type Reader struct {
	Tree  *tree.Node
	Root  string
	Files *confine.Folders
	Warn  func(message string)
	// Defined, if it is not nil, hears of each element.
	Defined func(*tree.Node, propertylist.Position)

	defined map[*tree.Node]definition // for the nodes under /lua
}

type definition struct {
	at      propertylist.Position
	setFile string
}

// Module is a child of /lua.
type Module struct {
	Name    string
	SetFile string
	At      propertylist.Position
}

// Source is the text of one of a module's files.
type Source struct {
	File string
	Text []byte
}

// Load reads an XML file or an aircraft's folder. It returns the file, and the
// modules that no earlier file had listed, in their order.
func (r *Reader) Load(path string) (file string, modules []Module, err error) {
	if file, err = locate(path); err != nil {
		return "", nil, err
	}
	if err := r.Files.AllowFile(file); err != nil {
		return "", nil, err
	}
	if r.defined == nil {
		r.defined = map[*tree.Node]definition{}
	}
	reader := propertylist.Reader{
		Root:     r.Root,
		ReadFile: r.Files.ReadFile,
		Warn:     func(warning *propertylist.Error) { r.Warn(warning.Error()) },
		Defined: func(n *tree.Node, at propertylist.Position) {
			if r.Defined != nil {
				r.Defined(n, at)
			}
			parent := n.Parent()
			switch {
			case parent == nil:
			case r.isSection(parent, "lua"):
				if !r.isListed(n.Name()) {
					modules = append(modules, Module{n.Name(), file, at})
				}
				r.defined[n] = definition{at, file}
			case r.isSection(parent.Parent(), "lua"):
				r.defined[n] = definition{at, file}
			}
		},
	}
	return file, modules, reader.Load(r.Tree, file)
}

func (r *Reader) isSection(n *tree.Node, name string) bool {
	return n != nil && n.Parent() == r.Tree && n.Name() == name
}

func (r *Reader) isListed(name string) bool {
	return slices.ContainsFunc(r.nodesOf(name), func(n *tree.Node) bool { return r.defined[n].setFile != "" })
}

// nodesOf returns a module's nodes. A repeated element continues the module.
func (r *Reader) nodesOf(name string) (nodes []*tree.Node) {
	for _, section := range r.Tree.ChildrenNamed("lua") {
		nodes = append(nodes, section.ChildrenNamed(name)...)
	}
	return nodes
}

// Sources reads a module's files in order. A module that is not enabled has none.
func (r *Reader) Sources(module Module) ([]Source, error) {
	var sources []Source
	for _, node := range r.nodesOf(module.Name) {
		if enabled := node.Child("enabled", 0); enabled != nil && !enabled.Bool() {
			return nil, nil
		}
		for _, entry := range node.ChildrenNamed("file") {
			from, known := r.defined[entry]
			if !known {
				from = definition{module.At, module.SetFile}
			}
			name := strings.TrimSpace(entry.Text())
			file, text, err := confine.Search(r.Files.ReadFile, name, filepath.Dir(from.setFile), r.Root)
			if err != nil {
				return nil, fmt.Errorf("%s: cannot read %q of module %s: %w%s", from.at, name, module.Name, err,
					fileHint(filepath.Join(filepath.Dir(from.setFile), name)))
			}
			sources = append(sources, Source{file, text})
		}
	}
	if len(sources) == 0 {
		return nil, fmt.Errorf("%s: module %s lists no script: want <%[2]s><file>%[2]s.lua</file></%[2]s>", module.At, module.Name)
	}
	return sources, nil
}

func fileHint(missing string) string {
	return spell.Hint(filepath.Base(missing), slices.Values(fileNames(filepath.Dir(missing), ".lua")))
}

// fileNames lists a folder's files that end in suffix, in any letter case.
func fileNames(folder, suffix string) (names []string) {
	entries, _ := os.ReadDir(folder) // An unreadable folder has none.
	for _, entry := range entries {
		if name := entry.Name(); !entry.IsDir() && name[0] != '.' && strings.HasSuffix(strings.ToLower(name), suffix) {
			names = append(names, name)
		}
	}
	return names
}

// IsAircraft reports whether a folder holds a set file.
func IsAircraft(folder string) bool { return len(fileNames(folder, suffix)) > 0 }

// locate returns the XML file that a path stands for.
func locate(path string) (string, error) {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return "", confine.Explain(path, err)
	case !info.IsDir():
		return path, nil
	}
	names := fileNames(path, suffix)
	if len(names) == 0 {
		return "", fmt.Errorf("%s: not an aircraft, since it holds no *%s file", path, suffix)
	}
	absolute, err := filepath.Abs(path)
	if err != nil {
		return "", err
	}
	for _, name := range names {
		if len(names) == 1 || strings.EqualFold(name, filepath.Base(absolute)+suffix) {
			return filepath.Join(path, name), nil
		}
	}
	return "", fmt.Errorf("%s: holds several set files and none is named for the folder: give one of %s", path, strings.Join(names, ", "))
}
