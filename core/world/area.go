package world

import (
	"cmp"
	"image"
	"slices"

	"tallow/core/grid"
)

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

// NearestTile returns the one of b's Tiles that is nearest to p.
func (w *World) NearestTile(b *Body, p grid.Point) grid.Point { return NearestOf(w.Tiles(b), p) }

// NearestOf returns the one of some tiles that is nearest to p.
func NearestOf(tiles []grid.Point, p grid.Point) grid.Point {
	return slices.MinFunc(tiles, func(x, y grid.Point) int { return cmp.Compare(distanceSquared(p, x), distanceSquared(p, y)) })
}

// StandOf returns the one tile from which b is used, if it has one where it is now.
func (w *World) StandOf(b *Body) (tile grid.Point, has bool) {
	if b.Stand == nil || w.Spot(b) != b.Home {
		return tile, false
	}
	return *b.Stand, true
}

// Doorstep returns the tile of b's that someone who is put there should have: the nearest to its
// middle of those from which they can step off it.
func (w *World) Doorstep(b *Body) grid.Point {
	tiles, room := w.Tiles(b), w.Stage.Room(w.RoomOf(b))
	if len(tiles) == 1 || room == nil {
		return tiles[0]
	}
	bounds := Bounds(tiles)
	middle := grid.Point(bounds.Min.Add(bounds.Max).Sub(image.Pt(1, 1)).Div(2))
	cost := func(p grid.Point) float64 {
		leadsOff := func(d Direction) bool { return room.Floor.Open(d.From(p)) && !b.Area.Covers(w.tileOf(b), d.From(p)) }
		if room.Floor.Open(p) && slices.ContainsFunc(Directions[:], leadsOff) {
			return distanceSquared(middle, p)
		}
		return distanceSquared(middle, p) + 2*grid.MaxSide*grid.MaxSide
	}
	return slices.MinFunc(tiles, func(x, y grid.Point) int { return cmp.Compare(cost(x), cost(y)) })
}

// Bounds returns the least rectangle that holds the tiles.
func Bounds(tiles []grid.Point) (bounds image.Rectangle) {
	for _, p := range tiles {
		bounds = bounds.Union(image.Rect(p.X, p.Y, p.X+1, p.Y+1))
	}
	return bounds
}
