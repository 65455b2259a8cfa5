package world

import "tallow/core/grid"

// A Direction is a way to face, and a side of a room.
type Direction string

// The four directions.
const (
	North Direction = "north"
	East  Direction = "east"
	South Direction = "south"
	West  Direction = "west"
)

// Directions lists them all.
var Directions = [...]Direction{South, West, East, North}

// From returns the tile one step from p.
func (d Direction) From(p grid.Point) grid.Point {
	switch d {
	case North:
		p.Y--
	case East:
		p.X++
	case South:
		p.Y++
	case West:
		p.X--
	}
	return p
}

// Opposite returns the other way.
func (d Direction) Opposite() Direction { return Heading(d.From(grid.Point{}), grid.Point{}) }

// Heading returns the direction in which b mostly lies from a, or "" if they are one tile.
func Heading(a, b grid.Point) Direction {
	dx, dy := b.X-a.X, b.Y-a.Y
	switch {
	case a == b:
		return ""
	case abs(dx) < abs(dy) && dy < 0:
		return North
	case abs(dx) < abs(dy):
		return South
	case dx < 0:
		return West
	}
	return East
}

// Touching reports whether a is b or orthogonally beside it.
func Touching(a, b grid.Point) bool { return abs(a.X-b.X)+abs(a.Y-b.Y) <= 1 }

func distanceSquared(a, b grid.Point) float64 {
	dx, dy := a.X-b.X, a.Y-b.Y
	return float64(dx*dx + dy*dy)
}

func abs(n int) int { return max(n, -n) }
