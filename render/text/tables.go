package text

import (
	"encoding/binary"
	"fmt"

	"golang.org/x/text/unicode/norm"
)

// checkTables says what is wrong with the table directory of a font file, or returns "".
// The parser passes over tables that it cannot read, so a truncated font would load and draw nothing.
func checkTables(data []byte) string {
	const header, entry = 12, 16
	if len(data) < header+4 {
		return "the file is too short to be a font"
	}
	directory := data
	switch string(data[:4]) {
	case "\x00\x01\x00\x00", "OTTO", "true":
	case "ttcf":
		first := uint64(binary.BigEndian.Uint32(data[header:]))
		if first+header > uint64(len(data)) {
			return "the file is truncated"
		}
		directory = data[first:]
	case "wOFF", "wOF2":
		return "it is a web font (WOFF)"
	default:
		return "it is not a TrueType or OpenType file"
	}
	count := int(binary.BigEndian.Uint16(directory[4:]))
	if header+count*entry > len(directory) {
		return "the file is truncated"
	}
	outlines := false
	for i := range count {
		table := directory[header+i*entry:]
		offset, length := binary.BigEndian.Uint32(table[8:]), binary.BigEndian.Uint32(table[12:])
		if uint64(offset)+uint64(length) > uint64(len(data)) {
			return fmt.Sprintf("the file is truncated in its %q table", table[:4])
		}
		tag := string(table[:4])
		outlines = outlines || tag == "glyf" || tag == "CFF " || tag == "CFF2"
	}
	if !outlines {
		return "it has only bitmaps, and outlines are needed"
	}
	return ""
}

// decomposes reports whether the shaper can build r from a letter and accents that the built-in font has.
func decomposes(faces fallback, r rune) bool {
	parts := norm.NFD.String(string(r))
	for _, part := range parts {
		if _, ok := faces[len(faces)-1].NominalGlyph(part); !ok {
			return false
		}
	}
	return true
}
