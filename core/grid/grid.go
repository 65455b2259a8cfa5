// Package grid holds which tiles of a room are open. Coordinates count from 0 at the top left.
//
//	g, _ := grid.Parse("..#\n...")
//	g.Open(grid.Point{X: 2, Y: 0}) // false
package grid

import (
	"slices"

	"tallow/core/internal/bitmap"
)

// MaxSide is the largest width or height of a room, in tiles.
const MaxSide = 1024

// A Point is a tile. Y grows downwards.
type Point struct{ X, Y int }

// A Grid is a rectangle of open and blocked tiles. Any number of goroutines may read it while none
// calls Set.
type Grid struct {
	w, h       int
	rows, cols bitmap.Bitmap
}

// New returns a grid that is all open. A negative side counts as 0. Callers refuse sides above MaxSide.
func New(w, h int) *Grid {
	w, h = max(w, 0), max(h, 0)
	return &Grid{w: w, h: h, rows: bitmap.Full(w, h), cols: bitmap.Full(h, w)}
}

// Size returns the width and height in tiles.
func (g *Grid) Size() (w, h int) { return g.w, g.h }

// Inside reports whether p is a tile of the grid.
func (g *Grid) Inside(p Point) bool { return uint(p.X) < uint(g.w) && uint(p.Y) < uint(g.h) }

// Open reports whether p is inside and not blocked.
func (g *Grid) Open(p Point) bool { return g.Inside(p) && g.rows.At(p.X, p.Y) }

// Set opens or blocks p in constant time. A point outside is ignored.
func (g *Grid) Set(p Point, open bool) {
	if g.Inside(p) {
		g.rows.Set(p.X, p.Y, open)
		g.cols.Set(p.Y, p.X, open)
	}
}

// Clone returns a copy that shares nothing with g.
func (g *Grid) Clone() *Grid {
	c := *g
	c.rows.Words = slices.Clone(g.rows.Words)
	c.cols.Words = slices.Clone(g.cols.Words)
	return &c
}

// Bits gives the searches of core the open tiles, by row and transposed. They must not be changed.
func (g *Grid) Bits() (rows, cols *bitmap.Bitmap) { return &g.rows, &g.cols }
