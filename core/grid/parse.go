package grid

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// Parse reads lines: '#' blocks and every other character, a space too, is open. Lines that are all
// indented, by a tab or two spaces or more, are read as Rows. Short rows are padded with blocked
// tiles. No tiles at all, or a side above MaxSide, is an error.
func Parse(text string) (*Grid, error) {
	rows := Rows(text)
	lines := strings.Split(strings.Trim(newlines.Replace(text), "\n"), "\n")
	if len(rows) < 2 || slices.ContainsFunc(lines, unindented) {
		rows = make([][]rune, len(lines))
		for y, line := range lines {
			rows[y] = []rune(line)
		}
	}
	width := 0
	for _, row := range rows {
		width = max(width, len(row))
	}
	if width == 0 {
		return nil, errors.New("the grid has no tiles")
	}
	if width > MaxSide || len(rows) > MaxSide {
		return nil, fmt.Errorf("the grid is %dx%d tiles; the most is %dx%d", width, len(rows), MaxSide, MaxSide)
	}
	g := New(width, len(rows))
	for y, row := range rows {
		for x := range width {
			if x >= len(row) || row[x] == '#' {
				g.Set(Point{x, y}, false)
			}
		}
	}
	return g, nil
}

var newlines = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// Rows splits a map into rows of characters, as it was meant in a Lua long string: without blank
// lines before and after it, and without the indentation that all its other lines share. Rows are
// not padded, and keep their trailing spaces.
func Rows(text string) [][]rune {
	lines := strings.Split(newlines.Replace(text), "\n")
	for len(lines) > 0 && blank(lines[0]) {
		lines = lines[1:]
	}
	for len(lines) > 0 && blank(lines[len(lines)-1]) {
		lines = lines[:len(lines)-1]
	}
	indent := commonIndent(lines)
	rows := make([][]rune, len(lines))
	for y, line := range lines {
		rows[y] = []rune(line[min(indent, len(line)):])
	}
	return rows
}

func unindented(line string) bool {
	return !blank(line) && !strings.HasPrefix(line, "  ") && line[0] != '\t'
}

func blank(line string) bool { return strings.TrimLeft(line, " \t") == "" }

// commonIndent returns the length of the spaces and tabs that start every line that is not blank.
func commonIndent(lines []string) int {
	if len(lines) == 0 {
		return 0
	}
	first := lines[0]
	indent := len(first) - len(strings.TrimLeft(first, " \t"))
	for _, line := range lines[1:] {
		for !blank(line) && !strings.HasPrefix(line, first[:indent]) {
			indent--
		}
	}
	return indent
}
