// Package numeral converts between numbers and text as Lua 5.1 does through the C library.
package numeral

import (
	"errors"
	"math"
	"strconv"
	"strings"
)

const space = " \t\n\v\f\r"

// Format returns n as "%.14g" shows it. NaN has no sign, since that differs between processors.
func Format(n float64) string {
	switch {
	case math.IsNaN(n):
		return "nan"
	case math.IsInf(n, 1):
		return "inf"
	case math.IsInf(n, -1):
		return "-inf"
	case n != 0 && math.Abs(n) < 1e14 && n == math.Trunc(n):
		return strconv.FormatInt(int64(n), 10)
	}
	return strconv.FormatFloat(n, 'g', 14, 64)
}

// Parse reads a decimal or hexadecimal number with optional space around it.
func Parse(text string) (float64, bool) {
	text = strings.Trim(text, space)
	if strings.Contains(text, "_") {
		return 0, false
	}
	digits := strings.TrimLeft(text, "+-")
	if hasHexPrefix(digits) && !strings.ContainsAny(digits, "pP") {
		text += "p0"
	}
	n, err := strconv.ParseFloat(text, 64)
	return n, err == nil || errors.Is(err, strconv.ErrRange)
}

// ParseBase reads a whole number in a base from 2 to 36.
func ParseBase(text string, base int) (float64, bool) {
	text, negative := strings.CutPrefix(strings.Trim(text, space), "-")
	if !negative {
		text = strings.TrimPrefix(text, "+")
	}
	if base == 16 && hasHexPrefix(text) {
		text = text[2:]
	}
	n, err := strconv.ParseUint(text, base, 64)
	ok := err == nil || errors.Is(err, strconv.ErrRange)
	if negative && n != 0 {
		return -float64(n), ok
	}
	return float64(n), ok
}

func hasHexPrefix(text string) bool {
	return strings.HasPrefix(text, "0x") || strings.HasPrefix(text, "0X")
}
