package numeral

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"
)

// A Directive is one conversion of C's printf, such as "%-5.2f".
type Directive struct {
	Verb      byte
	flags     string
	width     int
	precision int // -1 if none was given
}

// ParseDirective reads the directive at the start of text, which follows a "%", and returns its size.
func ParseDirective(text string) (d Directive, size int, err error) {
	rest := strings.TrimLeft(text, "-+ #0")
	if d.flags = text[:len(text)-len(rest)]; len(d.flags) > 5 {
		return d, 0, errors.New("invalid format (repeated flags)")
	}
	d.width, rest = twoDigits(rest)
	if d.precision = -1; strings.HasPrefix(rest, ".") {
		d.precision, rest = twoDigits(rest[1:])
	}
	switch {
	case rest != "" && '0' <= rest[0] && rest[0] <= '9':
		return d, 0, errors.New("invalid format (width or precision too long)")
	case rest == "" || !strings.ContainsAny(rest[:1], "cdiouxXeEfgGqs"):
		return d, 0, fmt.Errorf("invalid option '%%%.1s' to 'format'", rest)
	}
	d.Verb = rest[0]
	return d, len(text) - len(rest) + 1, nil
}

func twoDigits(text string) (n int, rest string) {
	for i := 0; i < 2 && text != "" && '0' <= text[0] && text[0] <= '9'; i++ {
		n, text = n*10+int(text[0]-'0'), text[1:]
	}
	return n, text
}

func (d Directive) has(flag string) bool { return strings.Contains(d.flags, flag) }

// Text formats a string for "%s". Widths count bytes.
func (d Directive) Text(text string) string {
	if d.precision >= 0 && d.precision < len(text) {
		text = text[:d.precision]
	}
	return d.pad("", text, false)
}

// Number formats n for any verb but "s" and "q".
func (d Directive) Number(n float64) string {
	switch d.Verb {
	case 'c':
		return d.pad("", string([]byte{byte(truncate(n))}), false)
	case 'd', 'i':
		whole := truncate(n)
		return d.whole(d.sign(whole < 0), strings.TrimPrefix(strconv.FormatInt(whole, 10), "-"))
	case 'o', 'u', 'x', 'X':
		return d.unsigned(n)
	}
	digits, finite := Format(math.Abs(n)), !math.IsNaN(n) && !math.IsInf(n, 0)
	if finite {
		digits = d.fraction(math.Abs(n))
	}
	if d.Verb < 'a' {
		digits = strings.ToUpper(digits)
	}
	return d.pad(d.sign(math.Signbit(n) && !math.IsNaN(n)), digits, finite)
}

// truncate gives the same result on every processor for a number that does not fit.
func truncate(n float64) int64 {
	if math.Abs(n) < 1<<63 {
		return int64(n)
	}
	return math.MinInt64
}

func (d Directive) unsigned(n float64) string {
	whole := uint64(truncate(n))
	if 1<<63 <= n && n < 1<<64 {
		whole = uint64(n)
	}
	switch d.Verb {
	case 'u':
		return d.whole("", strconv.FormatUint(whole, 10))
	case 'o':
		digits := strconv.FormatUint(whole, 8)
		if d.has("#") && (whole != 0 || d.precision == 0) {
			digits = "0" + strings.TrimLeft(digits, "0")
			if d.precision == 0 {
				d.precision = 1
			}
		}
		return d.whole("", digits)
	}
	prefix, digits := "", strconv.FormatUint(whole, 16)
	if d.has("#") && whole != 0 {
		prefix = "0x"
	}
	if d.Verb == 'X' {
		prefix, digits = strings.ToUpper(prefix), strings.ToUpper(digits)
	}
	return d.whole(prefix, digits)
}

func (d Directive) whole(prefix, digits string) string {
	if d.precision == 0 && digits == "0" {
		digits = ""
	}
	return d.pad(prefix, strings.Repeat("0", max(d.precision-len(digits), 0))+digits, d.precision < 0)
}

func (d Directive) fraction(n float64) string {
	verb, precision := d.Verb|0x20, d.precision
	if precision < 0 {
		precision = 6
	}
	if verb == 'g' {
		precision = max(precision, 1)
	}
	if d.has("#") {
		return fmt.Sprintf("%#.*"+string(verb), precision, n)
	}
	return strconv.FormatFloat(n, verb, precision, 64)
}

func (d Directive) sign(negative bool) string {
	switch {
	case negative:
		return "-"
	case d.has("+"):
		return "+"
	case d.has(" "):
		return " "
	}
	return ""
}

func (d Directive) pad(prefix, body string, zerosAllowed bool) string {
	missing := max(d.width-len(prefix)-len(body), 0)
	switch {
	case d.has("-"):
		return prefix + body + strings.Repeat(" ", missing)
	case d.has("0") && zerosAllowed:
		return prefix + strings.Repeat("0", missing) + body
	}
	return strings.Repeat(" ", missing) + prefix + body
}
