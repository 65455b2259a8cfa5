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

// tint multiplies area by a colour, lifted by the lights among the following ops, up to the next tint.
func (pic *Picture) tint(area image.Rectangle, c color.NRGBA, following scene.List) {
	lights, lit := make([]*scene.Op, 0, 16), image.Rectangle{}
	for i := 0; i < len(following) && following[i].Kind != scene.KindTint; i++ {
		if op := &following[i]; op.Kind == scene.KindLight {
			if part := boxOf(op, 1).Inset(-margin(op)).Intersect(area); !part.Empty() {
				lights, lit = append(lights, op), lit.Union(part)
			}
		}
	}
	dark := between(0xffffffff, pack(c.R, c.G, c.B, 255), weightOf(c.A))
	var buffer [128]uint32
	for y := area.Min.Y; y < area.Max.Y; y++ {
		row := pic.row(area, y)
		if y < lit.Min.Y || y >= lit.Max.Y {
			darken(row, dark)
			continue
		}
		darken(row[:lit.Min.X-area.Min.X], dark)
		darken(row[lit.Max.X-area.Min.X:], dark)
		for left := lit.Min.X; left < lit.Max.X; left += len(buffer) {
			factors := buffer[:min(lit.Max.X-left, len(buffer))]
			fillRow(factors, dark)
			for _, light := range lights {
				shine(factors, left, y, light)
			}
			multiply(row[left-area.Min.X:], factors)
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
	middle, strength := light.X+radius-0.5, weightOf(light.Color.A)
	r, g, b := uint32(light.Color.R)<<16, uint32(light.Color.G)<<8, uint32(light.Color.B)
	perPixel := 1 / radius
	for x, end := max(round(middle-radius)-left, 0), min(round(middle+radius)+1-left, len(factors)); x < end; x++ {
		across := (float32(left+x) - middle) * perPixel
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

// darken is multiply by one factor, on two pixels at a time.
func darken(row []uint32, factor uint32) {
	const alphas, reds, greens, blues = 0xff000000_ff000000, 0xff0000_00ff0000, 0xff00_0000ff00, 0xff_000000ff
	r, g, b := uint64(factor>>16&255+1), uint64(factor>>8&255+1), uint64(factor&255+1)
	for ; len(row) >= 2; row = row[2:] {
		p := uint64(row[0]) | uint64(row[1])<<32
		p = p&alphas | (p&reds*r&(reds<<8)|p&greens*g&(greens<<8)|p&blues*b&(blues<<8))>>8
		row[0], row[1] = uint32(p), uint32(p>>32)
	}
	multiply(row, []uint32{factor}[:len(row)])
}
