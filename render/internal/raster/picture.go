package raster

import (
	"encoding/binary"
	"image"
)

// A Picture has pixels of the form 0xAARRGGBB, not premultiplied, in rows that start Stride pixels apart.
type Picture struct {
	Pix    []uint32
	Stride int
	Size   image.Point
}

// NewPicture returns a transparent picture.
func NewPicture(size image.Point) *Picture {
	return &Picture{Pix: make([]uint32, size.X*size.Y), Stride: size.X, Size: size}
}

// Bounds returns the whole picture as a rectangle.
func (pic *Picture) Bounds() image.Rectangle {
	return image.Rectangle{Max: pic.Size}
}

// CopyTo copies area to the same place in img.
func (pic *Picture) CopyTo(img *image.NRGBA, area image.Rectangle) {
	for y := area.Min.Y; y < area.Max.Y; y++ {
		to := img.Pix[img.PixOffset(area.Min.X, y):]
		for x, p := range pic.row(area, y) {
			binary.LittleEndian.PutUint32(to[4*x:], swapRedAndBlue(p))
		}
	}
}

func (pic *Picture) row(area image.Rectangle, y int) []uint32 {
	return pic.Pix[y*pic.Stride+area.Min.X : y*pic.Stride+area.Max.X]
}

// set replaces the pixels of area.
func (pic *Picture) set(area image.Rectangle, p uint32) {
	if area.Empty() {
		return
	}
	first := pic.row(area, area.Min.Y)
	fillRow(first, p)
	for y := area.Min.Y + 1; y < area.Max.Y; y++ {
		copy(pic.row(area, y), first)
	}
}
