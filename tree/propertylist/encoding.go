package propertylist

import (
	"bytes"
	"fmt"
	"regexp"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/ianaindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

var (
	declaration      = regexp.MustCompile(`^<\?xml\s[^>]*\?>`)
	declaredEncoding = regexp.MustCompile(`^<\?xml\s[^>]*\bencoding\s*=\s*["']([^"']*)["']`)
)

// decode returns a file as UTF-8, by its byte order mark or else by the
// encoding that it declares.
func decode(file string, data []byte) ([]byte, error) {
	name, charset := "UTF-8", encoding.Nop // Nop keeps bad bytes, so that they can be reported.
	if match := declaredEncoding.FindSubmatch(data); match != nil && !strings.EqualFold(string(match[1]), name) {
		name = string(match[1])
		if charset, _ = ianaindex.IANA.Encoding(name); charset == nil {
			return nil, &Error{Position{file, 1}, fmt.Errorf("unknown encoding %q: want a name such as UTF-8 or ISO-8859-1", name)}
		}
	}
	text, _, err := transform.Bytes(unicode.BOMOverride(charset.NewDecoder()), data)
	if err != nil {
		return nil, &Error{Position{file, 1}, err}
	}
	bad := -1
	switch {
	case charset != encoding.Nop && !declaration.Match(text):
		bad = 0
	case charset != encoding.Nop:
		bad = bytes.IndexRune(text, utf8.RuneError)
	case !utf8.Valid(text):
		bad = bytes.IndexRune(text, utf8.RuneError)
	}
	if bad >= 0 {
		return nil, &Error{Position{file, 1 + bytes.Count(text[:bad], []byte("\n"))},
			fmt.Errorf("the text is not valid %s: save the file as UTF-8, or name its real encoding in the XML declaration", name)}
	}
	return text, nil
}
