package raster

import "math/bits"

const black uint32 = 0xff000000

func pack(r, g, b, a uint8) uint32 {
	return uint32(a)<<24 | uint32(r)<<16 | uint32(g)<<8 | uint32(b)
}

// swapRedAndBlue converts either way between a Picture's pixel and an image.NRGBA's, read as little-endian.
func swapRedAndBlue(p uint32) uint32 {
	return p&0xff00ff00 | bits.RotateLeft32(p&0x00ff00ff, 16)
}

// A uint64 holds four channels at once, each with room to be multiplied. half rounds each to the nearest.
const lanes, half = 0x00ff00ff00ff00ff, 0x0080008000800080

func spread(p uint32) uint64 { return (uint64(p) | uint64(p)<<24) & lanes }

// pair returns the first two pixels of a row, whose channels are those in lanes and those a byte above.
func pair(row []uint32) uint64 { return uint64(row[0]) | uint64(row[1])<<32 }

func setPair(row []uint32, both uint64) { row[0], row[1] = uint32(both), uint32(both>>32) }

// mix takes each lane weight 256ths of the way from a to b. What one lane borrows, it pays back.
func mix(a, b, weight uint64) uint64 { return (a<<8 + (b-a)*weight + half) >> 8 & lanes }

// between returns the colour that lies weight 256ths of the way from a to b.
func between(a, b, weight uint32) uint32 {
	sum := mix(spread(a), spread(b), uint64(weight))
	return uint32(sum | sum>>24)
}

// veil composes source over each pixel of a row, two at a time while they are opaque, as in a fade.
func veil(row []uint32, source uint32) {
	const opaque = uint64(black) | uint64(black)<<32
	alpha, both := uint64(source>>24), uint64(source)|uint64(source)<<32|opaque
	low, high := both&lanes*alpha+half, both>>8&lanes*alpha+half
	for ; len(row) >= 2 && pair(row)&opaque == opaque; row = row[2:] {
		under := pair(row)
		a, b := under&lanes*(255-alpha)+low, under>>8&lanes*(255-alpha)+high
		setPair(row, (a+a>>8&lanes)>>8&lanes|(b+b>>8&lanes)&^lanes)
	}
	for x, under := range row {
		row[x] = over(source, under)
	}
}

// times multiplies two fractions of 255, rounding to the nearest.
func times(a, b uint8) uint8 {
	return uint8((uint32(a)*uint32(b) + 127) / 255)
}

// over composes source over under, rounding to the nearest. Source must not be wholly transparent.
func over(source, under uint32) uint32 {
	if under >= black {
		return overOpaque(source, under)
	}
	if under>>24 == 0 {
		return source
	}
	front := (source >> 24) * 255
	back := (under >> 24) * (255 - source>>24)
	total := front + back
	result := (total + 127) / 255 << 24
	for shift := 0; shift < 24; shift += 8 {
		result |= ((source>>shift&255)*front + (under>>shift&255)*back + total/2) / total << shift
	}
	return result
}

// overOpaque works on red and blue at once; (v + v>>8) >> 8 divides by 255.
func overOpaque(source, under uint32) uint32 {
	a := source >> 24
	rb := source&0xff00ff*a + under&0xff00ff*(255-a) + 0x800080
	g := source&0xff00*a + under&0xff00*(255-a) + 0x8000
	return black | (rb+rb>>8&0xff00ff)>>8&0xff00ff | (g+g>>8&0xff00)>>8&0xff00
}
