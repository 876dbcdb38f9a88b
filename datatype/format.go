package datatype

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode"
)

// Format prints a value for people, such as "Fix {position: (1, 2), satellites: 7}".
func (t *Type) Format(v any) (string, error) {
	v, err := t.Check(v)
	if err != nil {
		return "", err
	}
	return t.format(v), nil
}

func (t *Type) format(v any) string {
	var parts []string
	switch v := v.(type) {
	case nil:
		return "()"
	case bool, int, float64:
		return describe(v)
	case string:
		return word(v)
	case Message:
		return fmt.Sprintf("packet(%q, %s)", v.Address, t.element.format(v.Payload))
	case map[string]any:
		for _, field := range t.fields {
			parts = append(parts, word(field.Name)+": "+field.Type.format(v[field.Name]))
		}
		return word(t.name) + " {" + strings.Join(parts, ", ") + "}"
	}
	for _, item := range Items(v) {
		parts = append(parts, t.element.format(item))
	}
	switch t.kind {
	case KindC:
		if strings.IndexAny(parts[1], "+-") != 0 {
			parts[1] = "+" + parts[1]
		}
		return parts[0] + parts[1] + "i"
	case KindVec2, KindVec3:
		return "(" + strings.Join(parts, ", ") + ")"
	}
	return "[" + strings.Join(parts, ", ") + "]"
}

// appendNumber writes the fewest digits that read back as f. A large number
// gets an exponent, so that no reader takes it for an exact integer.
func appendNumber(dst []byte, f float64) []byte {
	if size := math.Abs(f); size != 0 && (size < 1e-6 || size >= 1e15) {
		return strconv.AppendFloat(dst, f, 'e', -1, 64)
	}
	return strconv.AppendFloat(dst, f, 'f', -1, 64)
}

// word quotes a name that could be mistaken for the text around it.
func word(name string) string {
	odd := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '_' && r != '-' }
	if name == "" || strings.ContainsFunc(name, odd) {
		return strconv.Quote(name)
	}
	return name
}
