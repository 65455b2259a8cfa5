package main

import (
	"image"
	"image/color"
)

// A canvas is one frame of a picture.
type canvas struct{ *image.NRGBA }

var (
	ink       = color.NRGBA{0x1a, 0x14, 0x23, 0xff}
	castShade = color.NRGBA{0x1a, 0x14, 0x23, 0x55}
)

func newCanvas(w, h int) canvas { return canvas{image.NewNRGBA(image.Rect(0, 0, w, h))} }

func (c canvas) each(visit func(x, y int, here color.NRGBA)) {
	for y := range c.Rect.Dy() {
		for x := range c.Rect.Dx() {
			visit(x, y, c.NRGBAAt(x, y))
		}
	}
}

// mapped returns a canvas of the same size, with each pixel worked out from this one's.
func (c canvas) mapped(change func(x, y int, here color.NRGBA) color.NRGBA) canvas {
	out := newCanvas(c.Rect.Dx(), c.Rect.Dy())
	c.each(func(x, y int, here color.NRGBA) { out.SetNRGBA(x, y, change(x, y, here)) })
	return out
}

func (c canvas) flipped() canvas {
	return c.mapped(func(x, y int, _ color.NRGBA) color.NRGBA { return c.NRGBAAt(c.Rect.Dx()-1-x, y) })
}

// laid turns a picture on its back.
func (c canvas) laid() canvas {
	return newCanvas(c.Rect.Dy(), c.Rect.Dx()).mapped(func(x, y int, _ color.NRGBA) color.NRGBA {
		return c.NRGBAAt(c.Rect.Dx()-1-y, x)
	})
}

// swapped replaces each colour in from with the one at the same place in to.
func (c canvas) swapped(from, to ramp) canvas {
	return c.mapped(func(_, _ int, here color.NRGBA) color.NRGBA {
		for i := range from {
			if here == from[i] {
				return to[i]
			}
		}
		return here
	})
}

// outlined draws a line round all that is opaque.
func (c canvas) outlined(pen color.NRGBA) canvas {
	opaque := func(x, y int) bool { return c.NRGBAAt(x, y).A == 0xff }
	return c.mapped(func(x, y int, here color.NRGBA) color.NRGBA {
		if !opaque(x, y) && touches(opaque, x, y) {
			return pen
		}
		return here
	})
}

func touches(has func(x, y int) bool, x, y int) bool {
	return has(x-1, y) || has(x+1, y) || has(x, y-1) || has(x, y+1)
}

func (c canvas) put(other canvas, left, top int) {
	other.each(func(x, y int, here color.NRGBA) { c.blend(left+x, top+y, here) })
}

func (c canvas) blend(x, y int, top color.NRGBA) { c.SetNRGBA(x, y, over(top, c.NRGBAAt(x, y))) }

func over(top, under color.NRGBA) color.NRGBA {
	if top.A == 0 {
		return under
	}
	a := float64(top.A) / 0xff
	b := float64(under.A) / 0xff * (1 - a)
	mix := func(t, u uint8) uint8 { return uint8((float64(t)*a+float64(u)*b)/(a+b) + 0.5) }
	return color.NRGBA{mix(top.R, under.R), mix(top.G, under.G), mix(top.B, under.B), uint8((a+b)*0xff + 0.5)}
}

// fill paints a shape, and with a pen that is not transparent draws a line round it.
func (c canvas) fill(s shape, p paint, pen color.NRGBA) {
	area := s.box.Inset(-4).Intersect(c.Rect)
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			if s.has(x, y) {
				c.SetNRGBA(x, y, p(spot{x, y, s, c.NRGBAAt(x, y)}))
			} else if pen.A > 0 && touches(s.has, x, y) {
				c.blend(x, y, pen)
			}
		}
	}
}
