package scene

import "image/color"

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
}

// A Measurer lays text out without drawing it.
type Measurer interface {
	// Measure returns the box that text fills, in logical pixels, at any window size.
	Measure(fonts []*Font, text Text) (w, h float32)
}
