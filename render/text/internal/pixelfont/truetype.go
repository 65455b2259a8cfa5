package pixelfont

import (
	"encoding/binary"
	"maps"
	"slices"

	"github.com/go-text/typesetting/font/opentype"
)

// The font's units: to a pixel, and to the em.
const pixel, em = 100, 1000

// Plain reports whether a character is ASCII or common punctuation.
func Plain(r rune) bool { return r < 0x80 || r >= '\u2010' && r <= '\u2027' }

// Make returns the font as a TrueType file. One with only the Plain characters is far quicker to make and to read.
func Make(bold, plain bool) []byte {
	all := letters(plain)
	if bold {
		for r, l := range all {
			all[r] = l.emboldened()
		}
	}
	return trueType(all)
}

func shorts(b []byte, values ...int) []byte {
	for _, v := range values {
		b = binary.BigEndian.AppendUint16(b, uint16(v))
	}
	return b
}

func longs(b []byte, values ...int) []byte {
	for _, v := range values {
		b = binary.BigEndian.AppendUint32(b, uint32(v))
	}
	return b
}

// trueType writes only the tables that shaping and drawing need. Glyph zero is empty.
func trueType(all map[rune]letter) []byte {
	const version, magic, ascent, descent = 0x10000, 0x5f0f3cf5, 950, -250
	count := len(all) + 1
	// One subtable, for Unicode, in format 12.
	cmap := longs(shorts(longs(shorts(nil, 0, 1, 3, 10), 12), 12, 0), 16+12*len(all), 0, len(all))
	hmtx, loca := shorts(nil, 0, 0), longs(nil, 0, 0)
	const usualBytes = 400
	glyf := make([]byte, 0, usualBytes*count)
	for i, r := range slices.Sorted(maps.Keys(all)) {
		l := all[r]
		cmap = longs(cmap, int(r), int(r), i+1)
		hmtx = shorts(hmtx, (l.width+1)*pixel, l.bounds().Min.X*pixel)
		glyf = l.appendOutline(glyf)
		loca = longs(loca, len(glyf))
	}
	head := shorts(longs(nil, version, version, 0, magic), 0, em)
	head = shorts(append(head, make([]byte, 30)...), 1, 0) // past dates, bounds and style, to say that loca is long
	hhea := shorts(append(shorts(longs(nil, version), ascent, descent), make([]byte, 26)...), count)
	var tables []opentype.Table
	byName := map[string][]byte{
		"cmap": cmap, "glyf": glyf, "head": head, "hhea": hhea, "hmtx": hmtx, "loca": loca, "maxp": shorts(longs(nil, 0x5000), count),
	}
	for _, name := range slices.Sorted(maps.Keys(byName)) {
		tables = append(tables, opentype.Table{Tag: opentype.MustNewTag(name), Content: byName[name]})
	}
	return opentype.WriteTTF(tables)
}

// appendOutline writes a glyph with one square contour for each pixel.
func (l letter) appendOutline(glyf []byte) []byte {
	if len(l.pixels) == 0 {
		return glyf
	}
	box := l.bounds()
	glyf = shorts(glyf, len(l.pixels), box.Min.X*pixel, box.Min.Y*pixel, box.Max.X*pixel, box.Max.Y*pixel)
	for i := range l.pixels {
		glyf = shorts(glyf, 4*i+3)
	}
	const noInstructions, onCurve = 0, 1
	glyf = shorts(glyf, noInstructions)
	for range l.pixels {
		glyf = append(glyf, onCurve, onCurve, onCurve, onCurve)
	}
	var x, y int
	for _, p := range l.pixels {
		glyf, x = shorts(glyf, (p.X-x)*pixel, 0, pixel, 0), p.X+1
	}
	for _, p := range l.pixels {
		glyf, y = shorts(glyf, (p.Y-y)*pixel, pixel, 0, -pixel), p.Y
	}
	return glyf
}
