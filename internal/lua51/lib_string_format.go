package lua51

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/propscript/propscript/internal/cnum"
)

// Directive is one %... of a format string.
type Directive struct {
	flags     string
	width     int
	precision int // -1 if absent
	Verb      byte
}

// Format is string.format of the arguments. A non-nil special sees each
// directive and its argument's number first, and may supply the text.
func Format(a Args, special func(d Directive, n int) (string, bool)) string {
	var out strings.Builder
	for format, n := a.String(1, ""), 1; ; {
		literal, rest, found := strings.Cut(format, "%")
		out.WriteString(literal)
		if !found {
			return out.String()
		}
		if format, found = strings.CutPrefix(rest, "%"); found {
			out.WriteByte('%')
			continue
		}
		if n++; n > a.Count() {
			a.bad(n, "no value")
		}
		var d Directive
		d, format = cutDirective(a, rest)
		text, done := "", false
		if special != nil {
			text, done = special(d, n)
		}
		if !done {
			text = d.format(a, n)
		}
		checkSize(a.L, out.Len()+len(text))
		out.WriteString(text)
	}
}

func cutDirective(a Args, text string) (d Directive, rest string) {
	rest = strings.TrimLeft(text, "-+ #0")
	if d.flags = text[:len(text)-len(rest)]; len(d.flags) > 5 {
		Raise(a.L, "invalid format (repeated flags)")
	}
	cutNumber := func() int {
		digits := rest[:len(rest)-len(strings.TrimLeft(rest, "0123456789"))]
		if len(digits) > 2 {
			Raise(a.L, "invalid format (width or precision too long)")
		}
		rest = rest[len(digits):]
		return int(cnum.Atoi(digits))
	}
	d.width, d.precision = cutNumber(), -1
	if strings.HasPrefix(rest, ".") {
		rest = rest[1:]
		d.precision = cutNumber()
	}
	if rest == "" {
		Raise(a.L, "invalid option '%%' to '%s'", a.Name)
	}
	d.Verb = rest[0]
	return d, rest[1:]
}

var quote = strings.NewReplacer(`"`, `\"`, `\`, `\\`, "\n", "\\\n", "\r", `\r`, "\x00", `\000`)

func (d Directive) format(a Args, n int) string {
	switch d.Verb {
	case 'c':
		return d.pad("", string([]byte{byte(a.Int(n, ""))}), false)
	case 'd', 'i', 'o', 'u', 'x', 'X', 'e', 'E', 'f', 'g', 'G':
		return d.Number(a.Number(n, ""))
	case 'q':
		return `"` + quote.Replace(a.String(n, "")) + `"`
	case 's':
		return d.Text(a.String(n, ""))
	}
	Raise(a.L, "invalid option '%%%c' to '%s'", d.Verb, a.Name)
	return ""
}

// Text formats as %s, counting bytes.
func (d Directive) Text(s string) string {
	if d.precision >= 0 {
		s = s[:min(len(s), d.precision)]
	}
	return d.pad("", s, false)
}

// Number formats by a numeric verb.
func (d Directive) Number(f float64) string {
	switch d.Verb {
	case 'd', 'i':
		digits, negative := strings.CutPrefix(strconv.FormatInt(cnum.Truncate(f), 10), "-")
		return d.integer(d.sign(negative), digits)
	case 'o', 'u', 'x', 'X':
		return d.unsigned(f)
	}
	return d.real(f)
}

func (d Directive) has(flag byte) bool { return strings.IndexByte(d.flags, flag) >= 0 }

func (d Directive) sign(negative bool) string {
	switch {
	case negative:
		return "-"
	case d.has('+'):
		return "+"
	case d.has(' '):
		return " "
	}
	return ""
}

func (d Directive) unsigned(f float64) string {
	value := uint64(cnum.Truncate(f))
	if f >= 1<<63 && f < 1<<64 {
		value = uint64(f)
	}
	prefix, digits := "", ""
	switch d.Verb {
	case 'u':
		digits = strconv.FormatUint(value, 10)
	case 'o':
		if digits = strconv.FormatUint(value, 8); d.has('#') {
			if value != 0 {
				digits = "0" + digits
			} else if d.precision == 0 {
				d.precision = 1
			}
		}
	default:
		if digits = fmt.Sprintf("%"+string(d.Verb), value); d.has('#') && value != 0 {
			prefix = "0" + string(d.Verb)
		}
	}
	return d.integer(prefix, digits)
}

func (d Directive) integer(prefix, digits string) string {
	if d.precision == 0 && digits == "0" {
		digits = ""
	}
	return d.pad(prefix, strings.Repeat("0", max(d.precision-len(digits), 0))+digits, d.precision < 0)
}

func (d Directive) real(f float64) string {
	verb, precision, finite := d.Verb|0x20, d.precision, !math.IsInf(f, 0) && !math.IsNaN(f)
	if precision < 0 {
		precision = 6
	}
	if verb == 'g' {
		precision = max(precision, 1)
	}
	digits := cnum.Format(math.Abs(f), verb, precision)
	if d.has('#') && finite {
		digits = fmt.Sprintf("%#.*"+string(verb), precision, math.Abs(f))
	}
	if verb != d.Verb {
		digits = strings.ToUpper(digits)
	}
	return d.pad(d.sign(math.Signbit(f)), digits, finite)
}

func (d Directive) pad(prefix, body string, zerosAllowed bool) string {
	missing := max(d.width-len(prefix)-len(body), 0)
	switch {
	case d.has('-'):
		return prefix + body + strings.Repeat(" ", missing)
	case d.has('0') && zerosAllowed:
		return prefix + strings.Repeat("0", missing) + body
	}
	return strings.Repeat(" ", missing) + prefix + body
}
