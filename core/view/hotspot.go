package view

import (
	"image"
	"slices"
)

// Extent returns the bounds of some polygons.
func Extent(polygons [][]image.Point) image.Rectangle {
	corners := slices.Concat(polygons...)
	bounds := image.Rectangle{Min: corners[0], Max: corners[0]}
	for _, p := range corners {
		bounds.Min = image.Pt(min(bounds.Min.X, p.X), min(bounds.Min.Y, p.Y))
		bounds.Max = image.Pt(max(bounds.Max.X, p.X), max(bounds.Max.Y, p.Y))
	}
	return bounds
}

// encloses reports whether the middle of a pixel is inside a polygon.
func encloses(polygon []image.Point, p image.Point) (inside bool) {
	x, y := float64(p.X)+0.5, float64(p.Y)+0.5
	for i, a := range polygon {
		b := polygon[(i+1)%len(polygon)]
		if (float64(a.Y) > y) != (float64(b.Y) > y) && x < float64(a.X)+(y-float64(a.Y))*float64(b.X-a.X)/float64(b.Y-a.Y) {
			inside = !inside
		}
	}
	return inside
}
