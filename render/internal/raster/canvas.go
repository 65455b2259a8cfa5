package raster

import (
	"image"
	"slices"

	"tallow/core/scene"
)

// A canvas holds what is drawn at a frame's logical size.
type canvas struct {
	// now is the latest picture, and before the one that it replaced, or nil.
	now, before *Picture
	// ground is the picture of groundOps alone.
	ground    *Picture
	groundOps scene.List
}

// compose draws the Ground and World of frame over background.
func (c *canvas) compose(frame *scene.Frame, background uint32) {
	size := image.Pt(frame.Width, frame.Height)
	resized := c.ground == nil || c.ground.Size != size
	if resized {
		c.ground, c.now, c.before = NewPicture(size), nil, nil
	}
	if resized || !slices.Equal(c.groundOps, frame.Ground) {
		fillRow(c.ground.Pix, background)
		c.ground.draw(frame.Ground)
		c.groundOps = keep(c.groundOps, frame.Ground)
	}
	if c.now, c.before = c.before, c.now; c.now == nil {
		c.now = NewPicture(size)
	}
	copy(c.now.Pix, c.ground.Pix)
	c.now.draw(frame.World)
}

// keep copies list into the memory of old, letting go of the images that old named.
func keep[S ~[]E, E any](old, list S) S {
	clear(old)
	return append(old[:0], list...)
}

// differences calls found with blocks that hold every pixel in which now differs from before.
func (c *canvas) differences(found func(block image.Rectangle)) {
	const side = 8
	bounds := c.now.Bounds()
	if c.before == nil {
		found(bounds)
		return
	}
	differs := func(block image.Rectangle) bool {
		for y := block.Min.Y; y < block.Max.Y; y++ {
			a, b := c.now.row(block, y), c.before.row(block, y)
			if len(a) == side && [side]uint32(a) != [side]uint32(b) || len(a) != side && !slices.Equal(a, b) {
				return true
			}
		}
		return false
	}
	for top := 0; top < bounds.Max.Y; top += side {
		bottom := min(top+side, bounds.Max.Y)
		var run image.Rectangle
		for left := 0; left < bounds.Max.X; left += side {
			if block := image.Rect(left, top, min(left+side, bounds.Max.X), bottom); differs(block) {
				run = run.Union(block)
			} else if !run.Empty() {
				found(run)
				run = image.Rectangle{}
			}
		}
		if !run.Empty() {
			found(run)
		}
	}
}
