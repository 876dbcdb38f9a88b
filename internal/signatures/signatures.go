// Package signatures reads what the built-in Lua annotations say of the API, so
// that editors and the checker go by the same facts.
package signatures

import (
	"io/fs"
	"math"
	"path"
	"regexp"
	"strings"
	"sync"

	"github.com/propscript/propscript/stdlib"
)

// Function is how a function is called. A method's counts leave out self.
type Function struct {
	Min, Max int
	IsMethod bool
	Returns  string // the type of the first result, with "?" if it may be nil
}

// Class lists the methods and fields of a kind of object.
type Class struct {
	Members map[string]bool
	Open    bool // It may have others too.
}

// API holds functions by names such as "getprop", "props.getNode" and
// "Node.getValue", in which a module goes by its name for require.
type API struct {
	Functions map[string]Function
	Classes   map[string]*Class
}

var (
	functionLine = regexp.MustCompile(`^function ([\w.]+?)(?:([.:])(\w+))?\((.*?)\)`)
	localLine    = regexp.MustCompile(`^local (\w+) =`)
	returnLine   = regexp.MustCompile(`(?m)^return (\w+)\s*\z`)
	nested       = regexp.MustCompile(`\([^()]*\)|\{[^{}]*\}|<[^<>]*>`)
)

// Get returns the API. Do not change it.
var Get = sync.OnceValue(func() API {
	api := API{map[string]Function{}, map[string]*Class{}}
	_ = fs.WalkDir(stdlib.Files, ".", func(file string, entry fs.DirEntry, _ error) error { // Embedded files can always be read.
		if text, err := stdlib.Files.ReadFile(file); err == nil {
			_, module, _ := strings.Cut(strings.TrimSuffix(file, path.Ext(file)), "/")
			api.read(strings.ReplaceAll(strings.TrimSuffix(module, "/init"), "/", "."), string(text))
		}
		return nil
	})
	return api
})

func (api API) read(module, text string) {
	owners := map[string]string{} // what the file's tables are called outside it
	if returned := returnLine.FindStringSubmatch(text); returned != nil {
		owners[returned[1]] = module
	}
	var comment [][]string
	var class string
	for line := range strings.Lines(text) {
		if words := strings.Fields(line); strings.HasPrefix(line, "---") {
			switch comment = append(comment, words); words[0] {
			case "---@class":
				class = strings.TrimSuffix(words[1], ":")
				api.Classes[class] = &Class{Members: map[string]bool{}, Open: class != words[1]}
			case "---@field":
				api.Classes[class].Members[strings.TrimSuffix(words[1], "?")] = true
				api.Classes[class].Open = api.Classes[class].Open || words[1] == "[string]"
			}
			continue
		}
		if local := localLine.FindStringSubmatch(line); local != nil && class != "" && owners[local[1]] == "" {
			owners[local[1]] = class
		} else if f := functionLine.FindStringSubmatch(line); f != nil {
			api.add(owners, f[1], f[3], describe(f[2] == ":", f[4], comment))
		}
		comment, class = nil, ""
	}
}

func (api API) add(owners map[string]string, table, name string, f Function) {
	if owner := owners[table]; owner != "" {
		table = owner
	}
	if class := api.Classes[table]; class != nil {
		class.Members[name] = true
	}
	api.Functions[strings.TrimSuffix(table+"."+name, ".")] = f
}

func describe(isMethod bool, parameters string, comment [][]string) Function {
	var overloads []string
	optional, f := map[string]bool{}, Function{IsMethod: isMethod}
	for _, words := range comment {
		switch words[0] {
		case "---@param":
			optional[strings.TrimSuffix(words[1], "?")] = strings.HasSuffix(words[1], "?")
		case "---@overload":
			overloads = append(overloads, strings.Join(words[1:], " "))
		case "---@return":
			if f.Returns == "" {
				f.Returns = words[1]
			}
		}
	}
	f.Min, f.Max = count(parameters, optional)
	for _, overload := range overloads {
		list := strings.TrimPrefix(overload, "fun(")
		for nested.MatchString(list) {
			list = nested.ReplaceAllString(list, "")
		}
		list, _, _ = strings.Cut(list, ")")
		least, most := count(list, nil)
		if isMethod {
			least, most = least-1, most-1
		}
		f.Min, f.Max = min(f.Min, least), max(f.Max, most)
	}
	return f
}

func count(parameters string, optional map[string]bool) (least, most int) {
	for parameter := range strings.SplitSeq(parameters, ",") {
		switch name, _, _ := strings.Cut(strings.TrimSpace(parameter), ":"); {
		case name == "":
		case name == "...":
			return least, math.MaxInt
		case optional[name] || strings.HasSuffix(name, "?"):
			most++
		default:
			most++
			least = most
		}
	}
	return least, most
}
