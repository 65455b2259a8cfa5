package world

import "tallow/core/grid"

// An Area is the tiles that a body occupies, as steps from the tile of its Spot.
// The zero Area is that tile alone.
type Area struct {
	steps []grid.Point
	has   map[grid.Point]bool
}

// NewArea returns the Area of a body that occupies tiles while its Spot is at anchor.
func NewArea(anchor grid.Point, tiles []grid.Point) Area {
	a := Area{has: make(map[grid.Point]bool, len(tiles))}
	for _, p := range tiles {
		step := grid.Point{X: p.X - anchor.X, Y: p.Y - anchor.Y}
		a.steps, a.has[step] = append(a.steps, step), true
	}
	return a
}

// Wide reports whether it is more than one tile.
func (a Area) Wide() bool { return len(a.steps) > 1 }

// At returns the tiles when the body's Spot is at anchor.
func (a Area) At(anchor grid.Point) []grid.Point {
	if a.steps == nil {
		return []grid.Point{anchor}
	}
	tiles := make([]grid.Point, len(a.steps))
	for i, step := range a.steps {
		tiles[i] = grid.Point{X: anchor.X + step.X, Y: anchor.Y + step.Y}
	}
	return tiles
}

// Covers reports whether tile is among those At anchor.
func (a Area) Covers(anchor, tile grid.Point) bool {
	if a.steps == nil {
		return tile == anchor
	}
	return a.has[grid.Point{X: tile.X - anchor.X, Y: tile.Y - anchor.Y}]
}

// Tiles returns those that b occupies in its room.
func (w *World) Tiles(b *Body) []grid.Point { return b.Area.At(w.tileOf(b)) }

// Occupies reports whether b is in the room and on the tile, shown or not.
func (w *World) Occupies(b *Body, room *Room, tile grid.Point) bool {
	return w.RoomOf(b) == room.ID && b.Area.Covers(w.tileOf(b), tile)
}
