package canvas

func pack(r, g, b, a uint8) uint32 {
	return uint32(a)<<24 | uint32(r)<<16 | uint32(g)<<8 | uint32(b)
}

// times multiplies two fractions of 255, rounding to the nearest.
func times(a, b uint8) uint8 {
	return uint8((uint32(a)*uint32(b) + 127) / 255)
}

// over composes source over under, rounding to the nearest. Source must not be wholly transparent.
func over(source, under uint32) uint32 {
	if under >= Black {
		return overOpaque(source, under)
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
	return Black | (rb+rb>>8&0xff00ff)>>8&0xff00ff | (g+g>>8&0xff00)>>8&0xff00
}
