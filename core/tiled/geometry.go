package tiled

import (
	"image"
	"math"

	"tallow/core/picture"
)

type point struct{ x, y float64 }

func pointAt(p image.Point) point { return point{float64(p.X), float64(p.Y)} }

func (p point) plus(q point) point  { return point{p.x + q.x, p.y + q.y} }
func (p point) minus(q point) point { return point{p.x - q.x, p.y - q.y} }
func (p point) times(q point) point { return point{p.x * q.x, p.y * q.y} }
func (p point) over(q point) point  { return point{p.x / q.x, p.y / q.y} }
func (p point) length() float64     { return math.Hypot(p.x, p.y) }

func (p point) floor() image.Point { return image.Pt(whole(math.Floor(p.x)), whole(math.Floor(p.y))) }
func (p point) ceil() image.Point  { return image.Pt(whole(math.Ceil(p.x)), whole(math.Ceil(p.y))) }
func (p point) round() image.Point { return p.plus(point{0.5, 0.5}).floor() }

// whole converts a number that nested groups or scaling may have made huge.
func whole(v float64) int {
	const far = 1 << 30
	if math.IsNaN(v) {
		return 0
	}
	return int(min(max(v, -far), far))
}

// rotated turns p clockwise about 0,0. Right angles are exact.
func (p point) rotated(degrees float64) point {
	sin, cos := math.Sincos(degrees * math.Pi / 180)
	if math.Mod(degrees, 90) == 0 {
		sin, cos = math.Round(sin), math.Round(cos)
	}
	return point{p.x*cos - p.y*sin, p.x*sin + p.y*cos}
}

// flipped returns where p lands when a box of the given size is flipped.
func (p point) flipped(flip picture.Flip, size point) point {
	if flip&picture.FlipDiagonal != 0 {
		p, size = point{p.y, p.x}, point{size.y, size.x}
	}
	if flip&picture.FlipX != 0 {
		p.x = size.x - p.x
	}
	if flip&picture.FlipY != 0 {
		p.y = size.y - p.y
	}
	return p
}

// A shape is a polygon, or a line if it is open. It has at least one point.
type shape struct {
	points []point
	open   bool
}

func box(corner, size point) shape {
	return shape{points: []point{corner, corner.plus(point{size.x, 0}), corner.plus(size), corner.plus(point{0, size.y})}}
}

func ellipse(size point) shape {
	const corners = 24
	var s shape
	radius := size.times(point{0.5, 0.5})
	for i := range corners {
		s.points = append(s.points, point{1, 0}.rotated(float64(i)*360/corners).times(radius).plus(radius))
	}
	return s
}

func (s shape) mapped(move func(point) point) shape {
	moved := shape{points: make([]point, len(s.points)), open: s.open}
	for i, p := range s.points {
		moved.points[i] = move(p)
	}
	return moved
}

func (s shape) bounds() (low, high point) {
	low, high = s.points[0], s.points[0]
	for _, p := range s.points {
		low, high = point{min(low.x, p.x), min(low.y, p.y)}, point{max(high.x, p.x), max(high.y, p.y)}
	}
	return low, high
}

func (s shape) area() float64 {
	twice := 0.0
	for i, p := range s.points {
		q := s.points[(i+1)%len(s.points)]
		twice += p.x*q.y - q.x*p.y
	}
	return math.Abs(twice) / 2
}

// cellsTouching returns the cells of the given size that a box of pixels overlaps.
func cellsTouching(pixels image.Rectangle, cell image.Point) image.Rectangle {
	return image.Rectangle{Min: pointAt(pixels.Min).over(pointAt(cell)).floor(), Max: pointAt(pixels.Max).over(pointAt(cell)).ceil()}
}
