package raster

import (
	"image"

	"tallow/core/scene"
)

// resample fills a transparent picture with its part of op's image, stretched over box as a canvas would be.
func (pic *Picture) resample(op *scene.Op, box image.Rectangle, smooth bool) {
	const largestBlended = 1 << 15 // An enlarger's tables grow with the whole box, however little of it shows.
	from, to := op.Source.Size(), box.Size()
	if whole := to.X%from.X == 0 && to.Y%from.Y == 0; whole && !smooth || max(to.X, to.Y) > largestBlended {
		pic.stretch(op, box, pic.Bounds())
		return
	}
	source := NewPicture(from)
	source.stretch(op, source.Bounds(), source.Bounds())
	// Colours are weighed by their opacity while they are blended, or edges would darken.
	for i, p := range source.Pix {
		if a := uint8(p >> 24); a != 255 {
			source.Pix[i] = pack(times(uint8(p>>16), a), times(uint8(p>>8), a), times(uint8(p), a), a)
		}
	}
	// Shrinking by more than half at once would pass pixels over.
	for source.Size.X > 2*to.X || source.Size.Y > 2*to.Y {
		half := NewPicture(image.Pt(max((source.Size.X+1)/2, to.X), max((source.Size.Y+1)/2, to.Y)))
		newEnlarger(source.Size, half.Bounds(), true).draw(half, source, half.Bounds())
		source = half
	}
	newEnlarger(source.Size, box, smooth).draw(pic, source, pic.Bounds())
	for i, p := range pic.Pix {
		if a := p >> 24; a != 0 && a != 255 {
			restore := func(v uint32) uint8 { return uint8(min((v&255*255+a/2)/a, 255)) }
			pic.Pix[i] = pack(restore(p>>16), restore(p>>8), restore(p), uint8(a))
		}
	}
}
