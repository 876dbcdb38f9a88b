package generic

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"

	"github.com/propscript/propscript/internal/cnum"
)

// A format is a printf format with at most one conversion.
type format struct {
	before, after    string
	verb             byte // 0 for literal text
	flags            string
	width, precision int // The precision is -1 if none is given.
}

var conversion = regexp.MustCompile(`^%([-+ #0]*)(\d{0,3})(\.\d{0,3})?(?:hh?|ll?|[Ljzt])?([diuoxXeEfFgGcs])`)

func parseFormat(text string) (format, error) {
	f := format{precision: -1}
	literal := &f.before
	for {
		percent := strings.IndexByte(text, '%')
		if percent < 0 {
			*literal += text
			return f, nil
		}
		*literal, text = *literal+text[:percent], text[percent:]
		if strings.HasPrefix(text, "%%") {
			*literal, text = *literal+"%", text[2:]
			continue
		}
		parts := conversion.FindStringSubmatch(text)
		if parts == nil {
			return f, fmt.Errorf("got %q, want a conversion such as %%d, %%8.3f or %%s, or %%%% for a percent sign", text)
		} else if f.verb != 0 {
			return f, errors.New("a chunk has one value, so it takes one conversion")
		}
		f.flags, f.width, f.verb = parts[1], int(cnum.Atoi(parts[2])), parts[4][0]
		if parts[3] != "" {
			f.precision = int(cnum.Atoi(parts[3][1:]))
		}
		literal, text = &f.after, text[len(parts[0]):]
	}
}

func (f format) has(flag string) bool { return strings.Contains(f.flags, flag) }

// pad widens a field with spaces. C counts bytes, where fmt counts characters.
func (f format) pad(field string) string {
	spaces := strings.Repeat(" ", max(0, f.width-len(field)))
	if f.has("-") {
		return field + spaces
	}
	return spaces + field
}

// number prints x as whatever the conversion takes, so no pairing of type and format is garbage.
func (f format) number(x float64) string {
	var prefix, digits string
	negative, signed, zeros := false, true, f.has("0") && !f.has("-")
	switch f.verb {
	case 'd', 'i':
		whole := cnum.Truncate(x)
		digits, negative = f.leastDigits(strings.TrimPrefix(strconv.FormatInt(whole, 10), "-")), whole < 0
		zeros = zeros && f.precision < 0
	case 'u', 'o', 'x', 'X':
		prefix, digits = f.unsigned(uint32(cnum.Truncate(x)))
		signed, zeros = false, zeros && f.precision < 0
	default:
		digits, negative = f.real(math.Abs(x)), math.Signbit(x) && !math.IsNaN(x)
		zeros = zeros && !math.IsNaN(x) && !math.IsInf(x, 0)
	}
	switch {
	case negative:
		prefix = "-"
	case signed && f.has("+"):
		prefix = "+"
	case signed && f.has(" "):
		prefix = " "
	}
	if zeros {
		prefix += strings.Repeat("0", max(0, f.width-len(prefix)-len(digits)))
	}
	if f.verb < 'a' {
		return strings.ToUpper(prefix + digits)
	}
	return prefix + digits
}

func (f format) leastDigits(digits string) string {
	if f.precision == 0 && digits == "0" {
		return ""
	}
	return strings.Repeat("0", max(0, f.precision-len(digits))) + digits
}

func (f format) unsigned(n uint32) (prefix, digits string) {
	base := 16
	switch f.verb {
	case 'u':
		base = 10
	case 'o':
		base = 8
	}
	digits = f.leastDigits(strconv.FormatUint(uint64(n), base))
	if f.has("#") && base == 16 && n != 0 {
		prefix = "0x"
	} else if f.has("#") && base == 8 && !strings.HasPrefix(digits, "0") {
		prefix = "0"
	}
	return prefix, digits
}

func (f format) real(x float64) string {
	verb, precision := f.verb|('a'-'A'), f.precision
	if precision < 0 {
		precision = 6
	}
	if f.has("#") && !math.IsNaN(x) && !math.IsInf(x, 0) {
		return fmt.Sprintf("%#.*"+string(verb), precision, x)
	}
	return cnum.Format(x, verb, precision)
}
