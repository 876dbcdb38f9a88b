package propertylist

import (
	"encoding/xml"
	"fmt"
	"slices"
	"testing"
)

type recorder []string

func (r *recorder) note(event ...any) error {
	*r = append(*r, fmt.Sprintf("%q", event))
	return nil
}

func (r *recorder) start(name string, attributes []xml.Attr, _ Position) error {
	return r.note(name, attributes)
}
func (r *recorder) text(text []byte) { _ = r.note(text) }
func (r *recorder) end() error       { return r.note() }
func (*recorder) charge(int64) error { return nil }

// Whatever the shortcut takes, it reads as encoding/xml does.
func FuzzPlainTokens(f *testing.F) {
	for _, text := range []string{
		"<b>", "<b/>", "<b\n c=\"1\"\td.e=\"x > 'y'\" />", `<b c="1" c="2">`, `<b c="1"d="2">`, `<b c="1`, "<b c=", "<b:c>", "<1>", "<", "<b/ >",
		"</a>", "</a >", "</ab>", " 1\n<", "a]]>b<", "a&amp;<", "a\r<", "é<", "<!---->", "<!--->", "<!-- a -- b -->", "<!-- \x01é - --->",
	} {
		f.Add([]byte(text))
	}
	f.Fuzz(func(t *testing.T, text []byte) {
		if len(text) == 0 {
			return
		}
		var got, want recorder
		inside := func(r *recorder) *scanner { return &scanner{handler: r, open: []openTag{{"a", 1}}, sawRoot: true} }
		length, err := inside(&got).scanPlain(text, 0)
		if length == 0 {
			if got != nil || err != nil {
				t.Fatalf("a token that is left gave %v, %v", got, err)
			}
			return
		}
		wantLength, wantErr := inside(&want).scanToken(text, 0, true)
		if length != wantLength || fmt.Sprint(err) != fmt.Sprint(wantErr) || !slices.Equal(got, want) {
			t.Fatalf("got %d, %v, %v, want %d, %v, %v", length, got, err, wantLength, want, wantErr)
		}
	})
}
