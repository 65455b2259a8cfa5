package raster

import (
	"image"
	"math"
)

// A View is where a frame lies on a screen, in the screen's pixels.
type View struct {
	Screen image.Point
	Area   image.Rectangle
	// Scale is the width of a logical pixel.
	Scale float32
}

// Fit centres a frame on a screen, as large as it goes. With whole set, the scale is rounded down to a
// whole number, unless the screen is smaller than the frame.
func Fit(screen, frame image.Point, whole bool) View {
	scale := min(float64(screen.X)/float64(frame.X), float64(screen.Y)/float64(frame.Y))
	if whole && scale > 1 {
		scale = math.Floor(scale)
	}
	side := func(logical int) int { return max(int(math.Round(float64(logical)*scale)), 1) }
	size := image.Pt(side(frame.X), side(frame.Y))
	corner := screen.Sub(size).Div(2)
	return View{Screen: screen, Area: image.Rectangle{Min: corner, Max: corner.Add(size)}, Scale: float32(scale)}
}

// Logical converts a place on the screen to the frame's logical pixels.
func (v View) Logical(x, y float32) (float32, float32) {
	return (x - float32(v.Area.Min.X)) / v.Scale, (y - float32(v.Area.Min.Y)) / v.Scale
}
