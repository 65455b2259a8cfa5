package picture

import (
	"encoding/hex"
	"fmt"
	"image"
	"image/color"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"
)

// ParseColor reads "#rgb", "#rrggbb" or "#rrggbbaa".
func ParseColor(text string) (color.NRGBA, error) {
	digits, marked := strings.CutPrefix(text, "#")
	if len(digits) == 3 {
		digits = string([]byte{digits[0], digits[0], digits[1], digits[1], digits[2], digits[2]})
	}
	if len(digits) == 6 {
		digits += "ff"
	}
	b, err := hex.DecodeString(digits)
	if !marked || err != nil || len(b) != 4 {
		return color.NRGBA{}, fmt.Errorf(`%.40q is not a colour: write "#rgb", "#rrggbb" or "#rrggbbaa"`, text)
	}
	return color.NRGBA{R: b[0], G: b[1], B: b[2], A: b[3]}, nil
}

// FromRows draws one pixel for each character. Blank lines at either end and common indentation
// are removed, and short rows are padded. Space and "." are transparent unless the palette has them.
func FromRows(rows string, palette map[rune]color.NRGBA) (*image.NRGBA, error) {
	lines := dedent(rows)
	width := 0
	for _, line := range lines {
		width = max(width, utf8.RuneCountInString(line))
	}
	if err := checkSize(width, len(lines)); err != nil {
		return nil, err
	}
	img := image.NewNRGBA(image.Rect(0, 0, width, len(lines)))
	var c color.NRGBA
	previous, known := rune(-1), false
	for y, line := range lines {
		for x, char := range []rune(line) {
			if char != previous { // runs are common, and the look-up is most of the work
				previous = char
				c, known = palette[char]
			}
			if !known && char != '.' && char != ' ' {
				return nil, fmt.Errorf("row %d, character %d: %q is not in the palette, which has %q",
					y+1, x+1, string(char), string(slices.Sorted(maps.Keys(palette))))
			}
			img.SetNRGBA(x, y, c)
		}
	}
	return img, nil
}

func dedent(text string) []string {
	var lines []string
	indent, last := -1, 0
	for line := range strings.Lines(text) {
		line = strings.TrimRight(line, " \t\r\n")
		if line == "" && lines == nil {
			continue
		}
		lines = append(lines, line)
		if line == "" {
			continue
		}
		last = len(lines)
		if n := len(line) - len(strings.TrimLeft(line, " \t")); indent < 0 || n < indent {
			indent = n
		}
	}
	lines = lines[:last]
	for i, line := range lines {
		lines[i] = line[min(indent, len(line)):]
	}
	return lines
}
