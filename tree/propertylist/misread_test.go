package propertylist_test

import (
	"fmt"
	"strings"
	"testing"
)

func TestMisreadTextKeepsFlightGearsValueAndWarns(t *testing.T) {
	for _, c := range []struct {
		typ, text, value string
		warns            bool
	}{
		{"bool", "TRUE", "false", true}, {"bool", " true ", "false", true}, {"bool", "yes", "false", true},
		{"bool", "0.5", "false", true}, {"bool", "flase", "false", true},
		{"bool", "true", "true", false}, {"bool", " False ", "false", false}, {"bool", " 1.0", "true", false},
		{"int", "3.9", "3", true}, {"int", "1e3", "1", true}, {"int", "0x1F", "0", true}, {"int", "true", "0", true},
		{"int", "4294967297", "1", true}, {"int", "f", "0", true},
		{"int", " 010 ", "10", false}, {"int", "2.0", "2", false}, {"int", "", "0", false},
		{"long", "010", "8", true}, {"long", "9223372036854775808", "9223372036854775807", true},
		{"long", "0x1F", "31", false}, {"long", "9007199254740993", "9007199254740993", false},
		{"double", "1,5", "1", true}, {"double", "3.5kg", "3.5", true}, {"double", "−1", "0", true},
		{"double", "nan", "nan", true}, {"double", "1e999", "inf", true}, {"float", "1e39", "inf", true},
		{"double", "\t-1.5e3 ", "-1500", false}, {"double", "-inf", "-inf", false}, {"double", "0.2f", "0.2", false},
		{"vec3d", "1,2,3", "1 0 nan", true}, {"vec3d", "1 2", "1 2 nan", true}, {"vec3d", "1 2 3 4", "1 2 3", true},
		{"vec3d", " 1 2  3", "1 2 3", false}, {"string", "1,5", "1,5", false},
	} {
		// An untyped element takes the type that the node has.
		for _, element := range []string{"\n<a type='%s'>%s</a>", "<a type='%s'>0 0 0</a>\n<a n='0'>%s</a>"} {
			if !strings.HasPrefix(c.typ, "vec") {
				element = strings.Replace(element, "0 0 0", "0", 1)
			}
			root, warnings, err := load(map[string]string{"a.xml": list(fmt.Sprintf(element, c.typ, c.text))})
			want := fmt.Sprintf("[a.xml:2: <a>: %q is read as the %s %s: want ", c.text, c.typ, c.value)
			if !c.warns {
				want = "[]"
			}
			if got := root.Find("a").Text(); err != nil || got != c.value || !strings.HasPrefix(fmt.Sprint(warnings), want) {
				t.Errorf("%+v: got %s, %q, %v", c, got, warnings, err)
			}
		}
	}
}

func TestAMisreadIndexWarnsOnItsLineWhateverEndsLines(t *testing.T) {
	for _, end := range []string{"\n", "\r\n", "\r"} {
		root, warnings, err := load(map[string]string{"a.xml": list(end + end + `<a n="l">x</a>`)})
		if err != nil || root.Find("a").Text() != "x" || !strings.HasPrefix(fmt.Sprint(warnings), `[a.xml:3: the n of <a>: "l" is read as the int 0`) {
			t.Errorf("%q: %q, %v", end, warnings, err)
		}
	}
}
