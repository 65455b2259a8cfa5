// Package pixelfont is the built-in pixel font, for Latin, Greek and Cyrillic. It is made into a TrueType
// file when first needed, so that it is shaped, wrapped and drawn like any other.
//
// The em is ten pixels, a capital seven high and a small letter five.
package pixelfont

import (
	_ "embed"
	"image"
	"slices"
	"strings"
)

//go:embed letters.txt
var drawings string

const capitalHeight, smallHeight = 7, 5

// A letter is a set of pixels. X runs right from zero, and Y up from zero, the row on the baseline.
type letter struct {
	pixels []image.Point
	width  int
}

// drawn reads rows of # and dots, the first of which is at the height top.
func drawn(top int, rows ...string) letter {
	l := letter{width: len(rows[0])}
	for down, row := range rows {
		for x, c := range row {
			if c == '#' {
				l.pixels = append(l.pixels, image.Pt(x, top-down))
			}
		}
	}
	return l
}

func (l letter) bounds() (box image.Rectangle) {
	for _, p := range l.pixels {
		box = box.Union(image.Rect(p.X, p.Y, p.X+1, p.Y+1))
	}
	return box
}

func letters(plain bool) map[rune]letter {
	all := map[rune]letter{' ': {width: 2}, '\u00a0': {width: 2}, '\u202f': {width: 1}}
	for _, strip := range strings.Split(strings.TrimSpace(strings.ReplaceAll(drawings, "\r", "")), "\n\n")[1:] {
		var lines [][]string
		for line := range strings.SplitSeq(strip, "\n") {
			lines = append(lines, strings.Fields(line))
		}
		rows := make([]string, len(lines)-1)
		for i, characters := range lines[0] {
			for n, line := range lines[1:] {
				rows[n] = line[i]
			}
			for _, r := range characters {
				if !plain || Plain(r) {
					all[r] = drawn(capitalHeight, rows...)
				}
			}
		}
	}
	if !plain {
		addAccented(all)
	}
	return all
}

// emboldened makes every pixel two wide, and keeps every gap open.
func (l letter) emboldened() letter {
	has := func(p image.Point) bool { return slices.Contains(l.pixels, p) }
	// A column is followed by a new one if a stroke would otherwise grow into a gap of one pixel.
	place := make([]int, l.width+1)
	for x := range l.width {
		place[x+1] = place[x] + 1
		for _, p := range l.pixels {
			if p.X == x && !has(p.Add(image.Pt(1, 0))) && has(p.Add(image.Pt(2, 0))) {
				place[x+1] = place[x] + 2
			}
		}
	}
	bold := letter{width: place[max(l.width-1, 0)] + 2}
	for _, p := range l.pixels {
		for _, q := range []image.Point{{place[p.X], p.Y}, {place[p.X] + 1, p.Y}} {
			if !slices.Contains(bold.pixels, q) {
				bold.pixels = append(bold.pixels, q)
			}
		}
	}
	return bold
}
