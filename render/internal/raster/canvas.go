package raster

import (
	"image"

	"tallow/core/scene"
)

// A canvas holds what is drawn at a frame's logical size.
type canvas struct {
	*Picture
	// ground is the picture of groundOps alone.
	ground *Picture
	// These are the lists that the canvas shows.
	groundOps, worldOps, overlayOps scene.List
	// changed is what the last compose drew again.
	changed region
}

// compose draws the Ground and World of frame over background, and then overlay, wherever they have changed.
func (c *canvas) compose(frame *scene.Frame, overlay scene.List, background uint32) {
	const cell = 8
	size := image.Pt(frame.Width, frame.Height)
	c.changed.reset(image.Rectangle{Max: size}, cell)
	if c.Picture == nil || c.Size != size {
		c.Picture, c.ground = NewPicture(size), NewPicture(size)
		c.changed.add(c.Bounds())
	}
	c.note(&c.groundOps, frame.Ground)
	if parts := c.changed.rectangles(); worthSharing(parts) {
		inHalves(c.Bounds(), func(half image.Rectangle) { c.drawGround(background, half) })
	} else if len(parts) > 0 {
		c.drawGround(background, c.Bounds())
	}
	c.note(&c.worldOps, frame.World)
	c.note(&c.overlayOps, overlay)
	if worthSharing(c.changed.rectangles()) {
		inHalves(c.Bounds(), c.drawOverGround)
	} else {
		c.drawOverGround(c.Bounds())
	}
}

func (c *canvas) drawGround(background uint32, clip image.Rectangle) {
	for _, part := range c.changed.rects {
		c.ground.set(part.Intersect(clip), background)
	}
	c.ground.draw(c.groundOps, &c.changed, clip)
}

func (c *canvas) drawOverGround(clip image.Rectangle) {
	for _, part := range c.changed.rects {
		part = part.Intersect(clip)
		for y := part.Min.Y; y < part.Max.Y; y++ {
			copy(c.row(part, y), c.ground.row(part, y))
		}
	}
	c.draw(c.worldOps, &c.changed, clip)
	c.draw(c.overlayOps, &c.changed, clip)
}

// note replaces a list that is shown, and adds to c.changed where that may show.
func (c *canvas) note(shown *scene.List, list scene.List) {
	if differences(*shown, list, func(op *scene.Op) { c.changed.add(boxOf(op, 1).Inset(-margin(op))) }) {
		*shown = keep(*shown, list)
	}
}

// margin is how far outside its rounded box an op may draw.
func margin(op *scene.Op) int {
	if op.Kind == scene.KindLight {
		return 1
	}
	return 0
}

// keep copies list into the memory of old, letting go of the images that old named.
func keep[S ~[]E, E any](old, list S) S {
	clear(old)
	return append(old[:0], list...)
}

// differences pairs equal steps of two lists in order, calls found with the rest, and reports whether there
// were any. A pixel that none of those touches is under the same steps in the same order in both lists.
func differences[S ~[]E, E comparable](a, b S, found func(step *E)) (differ bool) {
	if len(a) > len(b) {
		a, b = b, a
	}
	// Steps are paired by their place from the start for as long as any match so, and then from the end.
	split, extra := len(a), len(b)-len(a)
	for extra > 0 && split > 0 && a[split-1] != b[split-1] {
		split--
	}
	for i := range extra {
		found(&b[split+i])
	}
	for i := range a {
		other := &b[i]
		if i >= split {
			other = &b[i+extra]
		}
		if a[i] != *other {
			found(&a[i])
			found(other)
			differ = true
		}
	}
	return differ || extra > 0
}
