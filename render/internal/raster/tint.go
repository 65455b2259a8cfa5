package raster

import (
	"image"
	"image/color"
	"math"

	"tallow/core/scene"
)

// glow is a light's strength in 256ths, by the square of the distance from its centre in 1024ths of the radius's.
var glow = func() (table [1024]uint16) {
	const core = 0.35 // of the radius, which is fully lit
	for i := range table {
		t := min((1-math.Sqrt(float64(i)/float64(len(table))))/(1-core), 1)
		table[i] = uint16(256*t*t*(3-2*t) + 0.5)
	}
	return table
}()

// tint multiplies area by a colour, lifted by the lights with which following begins.
func (pic *Picture) tint(area image.Rectangle, c color.NRGBA, following scene.List) {
	lights := following
	for i := range following {
		if following[i].Kind != scene.KindLight {
			lights = following[:i]
			break
		}
	}
	dark := between(0xffffffff, pack(c.R, c.G, c.B, 255), weightOf(c.A))
	var buffer [512]uint32
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for left := area.Min.X; left < area.Max.X; left += len(buffer) {
			row := pic.row(area, y)[left-area.Min.X:]
			factors := buffer[:min(len(row), len(buffer))]
			fillRow(factors, dark)
			for i := range lights {
				shine(factors, left, y, &lights[i])
			}
			multiply(row, factors)
		}
	}
}

// weightOf turns 255ths into 256ths.
func weightOf(a uint8) uint32 { return uint32(a) + uint32(a)>>7 }

// shine lifts the factors of a run of pixels that begins at left, y.
func shine(factors []uint32, left, y int, light *scene.Op) {
	radius := light.W / 2
	down := (float32(y) + 0.5 - light.Y - radius) / radius
	if !(radius > 0 && down*down < 1) {
		return
	}
	middle, strength := light.X+radius-float32(left)-0.5, weightOf(light.Color.A)
	r, g, b := uint32(light.Color.R)<<16, uint32(light.Color.G)<<8, uint32(light.Color.B)
	perPixel := 1 / radius
	for x, end := max(round(middle-radius), 0), min(round(middle+radius)+1, len(factors)); x < end; x++ {
		across := (float32(x) - middle) * perPixel
		// The conversions forbid fused multiplication, so that every processor draws the same.
		if distance := float32(across*across) + float32(down*down); distance < 1 {
			f := factors[x]
			lit := black | max(f&0xff0000, r) | max(f&0xff00, g) | max(f&0xff, b)
			factors[x] = between(f, lit, uint32(glow[int(distance*float32(len(glow)))])*strength>>8)
		}
	}
}

func multiply(row, factors []uint32) {
	row = row[:len(factors)]
	for x, f := range factors {
		p := row[x]
		row[x] = p&black | (p&0xff0000*(f>>16&255+1))>>8&0xff0000 | (p&0xff00*(f>>8&255+1))>>8&0xff00 | (p&0xff*(f&255+1))>>8
	}
}
