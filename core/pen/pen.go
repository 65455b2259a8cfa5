// Package pen is what an interface draws with: boxes, sprites, text, and areas that can be pressed.
//
// It measures in units. The screen is at least 240 by 180 of them whatever a game's tile and view
// size, so an interface keeps its proportions; by default a unit is one pixel.
package pen

import (
	"image"
	"image/color"
	"math"
	"unicode"

	"tallow/core/scene"
)

// The smallest picture of the world, and the strip under it, in units.
const (
	worldWidth, worldHeight = 240, 160
	barHeight               = 20
)

// A Box is a rectangle in units.
type Box struct{ X, Y, W, H float32 }

// A Pen gathers one picture of an interface.
type Pen struct {
	Measurer scene.Measurer
	Fonts    []*scene.Font
	// Language and PixelFont are given to every text: see scene.Text.
	Language  string
	PixelFont bool
	// TextSize is the player's factor for styles that Grow.
	TextSize float32
	// Overlay covers the world. Floor is drawn in it, under whatever stands there; it cannot hold text.
	Overlay, Floor scene.List
	// OnFloor sends boxes and sprites to Floor.
	OnFloor bool
	Areas

	frame image.Point
	unit  float32
	// uncounted is the size of the picture at the last Recount.
	uncounted int
}

// Begin starts an empty picture over a world of the given size in pixels.
func (p *Pen) Begin(world image.Point) {
	p.unit = min(float32(world.X)/worldWidth, float32(world.Y)/worldHeight)
	p.frame = image.Pt(world.X, world.Y+int(math.Ceil(float64(barHeight*p.unit))))
	p.Overlay, p.Floor, p.OnFloor = p.Overlay[:0], p.Floor[:0], false
	p.ClearAreas()
	p.Recount()
}

// Count returns how many boxes, pictures, texts and areas have been added since Begin or Recount.
func (p *Pen) Count() int { return len(p.Overlay) + len(p.Floor) + len(p.areas) - p.uncounted }

// Recount makes Count zero.
func (p *Pen) Recount() { p.uncounted += p.Count() }

// Frame returns the size of the whole screen in pixels.
func (p *Pen) Frame() image.Point { return p.frame }

// Units converts a length in pixels.
func (p *Pen) Units(pixels float32) float32 { return pixels / p.unit }

// Pixel returns the pixel at a place in units.
func (p *Pen) Pixel(x, y float32) image.Point {
	return image.Pt(int(math.Floor(float64(x*p.unit))), int(math.Floor(float64(y*p.unit))))
}

func (p *Pen) add(op scene.Op, box Box) {
	op.X, op.Y, op.W, op.H = box.X*p.unit, box.Y*p.unit, box.W*p.unit, box.H*p.unit
	if p.OnFloor && op.Kind != scene.KindText {
		p.Floor = append(p.Floor, op)
	} else {
		p.Overlay = append(p.Overlay, op)
	}
}

// Fill draws a filled box.
func (p *Pen) Fill(box Box, c color.NRGBA) {
	p.add(scene.Op{Kind: scene.KindFill, Color: c}, box)
}

// Picture draws a cel as large as fits in the middle of box.
func (p *Pen) Picture(cel scene.Cel, box Box, tint color.NRGBA) {
	w, h := float32(cel.Source.Dx()), float32(cel.Source.Dy())
	scale := min(box.W/w, box.H/h)
	w, h = w*scale, h*scale
	p.Stretch(cel, Box{box.X + (box.W-w)/2, box.Y + (box.H-h)/2, w, h}, tint)
}

// Stretch draws a cel over the whole of box, whatever its shape.
func (p *Pen) Stretch(cel scene.Cel, box Box, tint color.NRGBA) {
	p.add(scene.Op{Kind: scene.KindImage, Image: cel.Image, Source: cel.Source, Color: tint}, box)
}

// A Style says how text looks.
type Style struct {
	Size           float32
	Color, Outline color.NRGBA
	Bold           bool
	Align          scene.Align
	// Grow multiplies Size by the player's TextSize.
	Grow bool
	// Spans and Hidden are for one text: see scene.Text.
	Spans  scene.Spans
	Hidden int
}

// set returns text wrapped at box's width, and its size in units. If box has a height too, the text is
// made smaller until it fits.
func (p *Pen) set(s string, style Style, box Box) (text scene.Text, w, h float32) {
	const shrink, smallest = 0.9, 2
	size := style.Size
	if style.Grow && p.TextSize > 0 {
		size *= p.TextSize
	}
	for {
		text = scene.Text{
			String: s, Size: size * p.unit, Wrap: box.W * p.unit, Align: style.Align, Bold: style.Bold, Outline: style.Outline,
			Pixel: p.PixelFont, Language: p.Language, Spans: style.Spans, Hidden: style.Hidden,
		}
		w, h = p.Measurer.Measure(p.Fonts, text)
		w, h = w/p.unit, h/p.unit
		// One line may overhang a little: some scripts' lines are taller than their letters need.
		oneLine := h < 2*size && size <= box.H
		if box.H <= 0 || h <= box.H || oneLine || !(size > smallest) {
			return text, w, h
		}
		size *= shrink
	}
}

// Measure returns the size that Text would draw.
func (p *Pen) Measure(s string, style Style, box Box) (w, h float32) {
	_, w, h = p.set(s, style, box)
	return w, h
}

// Text draws s and returns its size. It is aligned across box, whose width may be zero, and if box has
// a height it is centred in that and made small enough to fit.
func (p *Pen) Text(s string, style Style, box Box) (w, h float32) {
	text, w, h := p.set(s, style, box)
	at := Box{X: box.X, Y: box.Y}
	if box.H > 0 {
		at.Y += (box.H - h) / 2
	}
	if style.Align == scene.AlignCenter {
		at.X += (box.W - w) / 2
	} else if (style.Align == scene.AlignEnd) != (box.W > 0 && rightToLeft(s)) {
		at.X += box.W - w
	}
	p.add(scene.Op{Kind: scene.KindText, Text: text, Color: style.Color}, at)
	return w, h
}

func rightToLeft(s string) bool {
	for _, r := range s {
		if unicode.IsLetter(r) {
			return r > unicode.MaxLatin1 && unicode.In(r, unicode.Arabic, unicode.Hebrew, unicode.Syriac, unicode.Thaana, unicode.Nko)
		}
	}
	return false
}
