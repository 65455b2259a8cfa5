// Package scene is what the engine and its front ends exchange, as plain data:
// display lists, sounds and input events.
package scene

import (
	"image"
	"image/color"
)

// TicksPerSecond is the fixed rate of the master tick.
const TicksPerSecond = 60

// White leaves an image's colours as they are when used as its tint.
var White = color.NRGBA{R: 255, G: 255, B: 255, A: 255}

// A Frame is one picture. Coordinates are logical pixels from its top left corner.
type Frame struct {
	Width, Height int
	// Ground and then World are drawn at the logical size and enlarged once.
	// Ground seldom changes, so a renderer may cache it. Neither holds text.
	Ground, World List
	// Overlay is drawn last, at the window's resolution.
	Overlay List
	// Fonts are tried in order for each character, before the built-in font.
	Fonts []*Font
	// Smooth is for painted art: enlarging blends its pixels, where otherwise they stay sharp squares.
	Smooth bool
}

// Reset empties the lists and keeps their memory.
func (f *Frame) Reset() {
	f.Ground, f.World, f.Overlay = f.Ground[:0], f.World[:0], f.Overlay[:0]
}

// Kind says what an Op draws.
type Kind uint8

// The kinds of Op.
const (
	// KindImage stretches Source of Image over the box, multiplied by Color.
	KindImage Kind = iota
	// KindFill fills the box with Color.
	KindFill
	// KindText draws Text in Color with its top left corner at X, Y.
	KindText
	// KindShade fills with Color the part of the box where its Corners, blended, are above one half.
	// The border is dithered. It is not drawn in the Overlay.
	KindShade
	// KindTint multiplies what is in the box by Color, whose alpha is its strength, except where the
	// KindLight ops between it and the next tint shine. It is not drawn in the Overlay.
	KindTint
	// KindLight is a soft round light that fills its box, and lifts the tint before it towards Color.
	KindLight
)

// An Op is one drawing step. Ops are comparable: equal lists draw equal pictures.
type Op struct {
	Kind       Kind
	X, Y, W, H float32
	Color      color.NRGBA
	// Corners are the top left, top right, bottom left and bottom right of a shade, out of 255.
	Corners [4]uint8
	// Image never changes once drawn: renderers know it by its address.
	Image  *image.NRGBA
	Source image.Rectangle
	Text   Text
}

// A List is drawn in order.
type List []Op

// Image adds source of img at its own size.
func (l *List) Image(img *image.NRGBA, source image.Rectangle, x, y int, tint color.NRGBA) {
	*l = append(*l, Op{
		Kind: KindImage, Image: img, Source: source, Color: tint,
		X: float32(x), Y: float32(y), W: float32(source.Dx()), H: float32(source.Dy()),
	})
}

// Fill adds a filled box.
func (l *List) Fill(x, y, w, h float32, c color.NRGBA) {
	*l = append(*l, Op{Kind: KindFill, X: x, Y: y, W: w, H: h, Color: c})
}

// Tint multiplies all that has been added within the box by c. Add its lights next.
func (l *List) Tint(x, y, w, h float32, c color.NRGBA) {
	*l = append(*l, Op{Kind: KindTint, X: x, Y: y, W: w, H: h, Color: c})
}

// Light shines through the latest Tint: fully around x, y, and fading to nothing at radius.
// White shows the true colours.
func (l *List) Light(x, y, radius float32, c color.NRGBA) {
	*l = append(*l, Op{Kind: KindLight, X: x - radius, Y: y - radius, W: 2 * radius, H: 2 * radius, Color: c})
}

// A Backdrop draws the tiles of a room. The view is in the room's pixels and may reach past its
// edges; ops are placed relative to view.Min. The work depends on the view, not on the room's size.
type Backdrop interface {
	// Below adds what lies under things and actors.
	Below(list *List, view image.Rectangle, tick int)
	// Above adds what covers them: the shadows of walls, treetops, roofs.
	Above(list *List, view image.Rectangle, tick int)
}
