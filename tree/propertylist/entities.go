package propertylist

import (
	"bytes"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/propscript/propscript/limits"
)

var (
	entityDeclaration = regexp.MustCompile(`<!ENTITY\s+([^\s%]+)\s+(?:"([^"]*)"|'([^']*)'|SYSTEM|PUBLIC)`)
	entityReference   = regexp.MustCompile(`&[^#;&\s]+;`)
	characterCode     = regexp.MustCompile(`&#(x[0-9a-fA-F]+|[0-9]+);`)

	attributeSpace = strings.NewReplacer("\r\n", " ", "\r", " ", "\n", " ", "\t", " ")
	escapeQuotes   = strings.NewReplacer(`"`, "&quot;", "'", "&apos;")
)

// entities holds what a file's DOCTYPE declares. External entities are never
// fetched, and expand to nothing.
type entities struct {
	known     map[string]string // name to replacement text
	blank     map[string]string // name to "", for encoding/xml, which would expand without any limit
	sizes     map[string]int64  // name to size when fully expanded
	expanding []string
	limits    limits.Set
}

func (e *entities) declare(doctype []byte) {
	e.known, e.blank, e.sizes = map[string]string{}, map[string]string{}, map[string]int64{}
	for _, match := range entityDeclaration.FindAllSubmatch(doctype, -1) {
		name := string(match[1])
		if _, taken := e.known[name]; !taken && !slices.Contains([]string{"lt", "gt", "amp", "quot", "apos"}, name) {
			e.blank[name] = ""
			e.known[name] = characterCode.ReplaceAllStringFunc(string(match[2])+string(match[3]), decodeCharacter)
		}
	}
}

func decodeCharacter(reference string) string {
	digits, base := strings.Trim(reference, "&#;"), 10
	if hex, ok := strings.CutPrefix(digits, "x"); ok {
		digits, base = hex, 16
	}
	code, err := strconv.ParseInt(digits, base, 32)
	if err != nil {
		return reference
	}
	return string(rune(code))
}

func (e *entities) usedIn(raw []byte) bool {
	_, name, _ := e.cut(raw)
	return name != ""
}

// cut splits raw around its first reference to a declared entity.
func (e *entities) cut(raw []byte) (before []byte, name string, after []byte) {
	for offset := 0; len(e.known) > 0; {
		span := entityReference.FindIndex(raw[offset:])
		if span == nil {
			break
		}
		start, end := offset+span[0], offset+span[1]
		name = string(raw[start+1 : end-1])
		if _, ok := e.known[name]; ok {
			return raw[:start], name, raw[end:]
		}
		offset = end
	}
	return raw, "", nil
}

// expand passes raw to use in pieces: the text between references, and the
// replacement of each.
func (e *entities) expand(raw []byte, charge func(int64) error, use func([]byte) error) error {
	for len(raw) > 0 {
		before, name, after := e.cut(raw)
		if err := use(before); err != nil || name == "" {
			return err
		}
		if err := e.enter(name, charge, use); err != nil {
			return err
		}
		raw = after
	}
	return nil
}

func (e *entities) enter(name string, charge func(int64) error, use func([]byte) error) error {
	switch {
	case slices.Contains(e.expanding, name):
		return fmt.Errorf("entity &%s; holds itself", name)
	case int64(len(e.expanding)) >= e.limits.Of(limits.IncludeDepth):
		return e.limits.Exceeded(limits.IncludeDepth, "entities nest more than %s deep")
	case e.size(name, 0) > e.limits.Of(limits.XMLSize):
		return charge(e.size(name, 0)) // A bomb is refused before it goes off.
	}
	if err := charge(e.ownSize(name)); err != nil {
		return err
	}
	e.expanding = append(e.expanding, name)
	defer func() { e.expanding = e.expanding[:len(e.expanding)-1] }()
	return use([]byte(e.known[name]))
}

func (e *entities) ownSize(name string) int64 {
	const overhead = 64 // So that floods of empty entities are stopped too.
	return overhead + int64(len(e.known[name]))
}

// size returns what an entity expands to, or anything above the limit. What holds itself
// or nests too deep is left out here, and refused when it is expanded.
func (e *entities) size(name string, depth int64) int64 {
	if _, known := e.sizes[name]; !known && depth < e.limits.Of(limits.IncludeDepth) {
		e.sizes[name] = 0
		total := e.ownSize(name)
		for _, inner, rest := e.cut([]byte(e.known[name])); inner != ""; _, inner, rest = e.cut(rest) {
			total = min(total+e.size(inner, depth+1), e.limits.Of(limits.XMLSize)+1)
		}
		e.sizes[name] = total
	}
	return e.sizes[name]
}

// normalizeTag expands the entities in a start tag and turns its line ends and
// tabs into spaces, as XML requires of attribute values.
func (e *entities) normalizeTag(raw []byte, charge func(int64) error) ([]byte, error) {
	var tag bytes.Buffer
	outside := len(e.expanding) // The tag itself may come from an entity.
	var write func([]byte) error
	write = func(piece []byte) error {
		if e.usedIn(piece) {
			return e.expand(piece, charge, write)
		}
		text := attributeSpace.Replace(string(piece))
		if len(e.expanding) > outside {
			text = escapeQuotes.Replace(text)
		}
		tag.WriteString(text)
		return nil
	}
	err := write(raw)
	return tag.Bytes(), err
}
