package propertylist

import (
	"bytes"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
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
	expanding []string
}

func (e *entities) declare(doctype []byte) {
	e.known = map[string]string{}
	for _, match := range entityDeclaration.FindAllSubmatch(doctype, -1) {
		name := string(match[1])
		if _, taken := e.known[name]; !taken && !slices.Contains([]string{"lt", "gt", "amp", "quot", "apos"}, name) {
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
func (e *entities) expand(raw []byte, charge func(int) error, use func([]byte) error) error {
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

func (e *entities) enter(name string, charge func(int) error, use func([]byte) error) error {
	if slices.Contains(e.expanding, name) || len(e.expanding) >= maxIncludeDepth {
		return fmt.Errorf("entity &%s; holds itself, or entities nest more than %d deep", name, maxIncludeDepth)
	}
	const overhead = 64 // So that floods of empty entities are stopped too.
	if err := charge(overhead + len(e.known[name])); err != nil {
		return err
	}
	e.expanding = append(e.expanding, name)
	defer func() { e.expanding = e.expanding[:len(e.expanding)-1] }()
	return use([]byte(e.known[name]))
}

// normalizeTag expands the entities in a start tag and turns its line ends and
// tabs into spaces, as XML requires of attribute values.
func (e *entities) normalizeTag(raw []byte, charge func(int) error) ([]byte, error) {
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
