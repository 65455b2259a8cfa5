package scene

import (
	"encoding/binary"
	"image/color"
)

// A Font is the contents of a TTF or OTF file. Renderers know it by its address.
type Font struct {
	Name string
	Data []byte
}

// Align places each line of a Text within the width of its longest line.
type Align uint8

// The alignments. AlignStart is the left, or the right for right-to-left text.
const (
	AlignStart Align = iota
	AlignCenter
	AlignEnd
)

// A Text is a paragraph and its style.
type Text struct {
	String string
	// Size is the height of the font's em, in logical pixels.
	Size float32
	// Wrap is the longest that a line may be, in logical pixels; zero breaks lines only at "\n".
	Wrap  float32
	Align Align
	Bold  bool
	// Outline is drawn around the letters unless it is transparent.
	Outline color.NRGBA
	// Pixel asks for the built-in pixel font, whose pixels are a tenth of Size, in place of the smooth one.
	Pixel bool
	// Language is a code such as "zh_TW". It chooses among a font's letterforms, and among the fonts of a collection.
	Language string
	Spans    Spans
	// Hidden is how many bytes at the end of String are laid out but not drawn, for a line that appears letter by letter.
	Hidden int
}

// A Span styles the bytes of a Text from Start up to End. Letters join across its edges as they would without it.
type Span struct {
	Start, End   int
	Bold, Italic bool
	// Color replaces the text's unless it is transparent; the text's opacity still holds.
	Color color.NRGBA
}

// Spans is a list of Span, packed so that a Text can be compared. The zero value is empty.
type Spans string

const spanSize = 14

// PackSpans makes a list. Where spans overlap, their styles add up and the later colour shows.
func PackSpans(spans ...Span) Spans {
	flag := map[bool]byte{true: 1}
	var packed []byte
	for _, s := range spans {
		packed = binary.LittleEndian.AppendUint32(packed, uint32(max(s.Start, 0)))
		packed = binary.LittleEndian.AppendUint32(packed, uint32(max(s.End, 0)))
		packed = append(packed, flag[s.Bold], flag[s.Italic], s.Color.R, s.Color.G, s.Color.B, s.Color.A)
	}
	return Spans(packed)
}

// At returns the style of one byte, as a Span with no place.
func (s Spans) At(offset int) (style Span) {
	for ; len(s) >= spanSize; s = s[spanSize:] {
		b := []byte(s[:spanSize])
		if offset < int(binary.LittleEndian.Uint32(b)) || offset >= int(binary.LittleEndian.Uint32(b[4:])) {
			continue
		}
		style.Bold, style.Italic = style.Bold || b[8] == 1, style.Italic || b[9] == 1
		if b[13] != 0 {
			style.Color = color.NRGBA{R: b[10], G: b[11], B: b[12], A: b[13]}
		}
	}
	return style
}

// A Measurer lays text out without drawing it.
type Measurer interface {
	// Measure returns the box that text fills, in logical pixels, at any window size.
	Measure(fonts []*Font, text Text) (w, h float32)
}
