// Package terrain draws a room from a grid of tiles. Each cell picks its picture from its position
// and its neighbours, so a plain map of walls and floor has faces, rims, shores and shadows.
//
// A tile's sprite needs only its default animation. These optional ones, each the size of a whole
// tile, are used when present:
//
//	variant                alternatives to the default, picked by position
//	rare                   the same, for about one cell in eleven
//	edge_SIDE              laid over the cell where a different tile lies up, down, left or right
//	outer_CORNER           laid over two edges that meet at up_left, up_right, down_left or down_right
//	inner_CORNER           laid over the cell where only the diagonal neighbour differs
//	fringe_SIDE            laid over a neighbouring cell that has this tile on that side, as grass is
//	fringe_CORNER          laid over two such fringes where they meet
//	front                  a wall's face under its coping, where open ground lies below
//	upper, lower           the two halves of a taller face, where the wall is at least two cells thick
//	end_left, end_right    laid over a face where the wall stops
//	join_left, join_right  laid over a wall's edge where it turns into the coping of a face on that side
//
// The names variant, rare, front, upper and lower may each be followed by more of their kind:
// front_2, front_3 and so on. A wall is a solid, opaque tile with a sprite. Walls of all kinds join
// one another, have edges only towards ground and faces, and cast shadows down and to the right.
package terrain

import (
	"image"
	"slices"
	"sync"

	"tallow/core/scene"
)

// A Tile is one kind of cell. A nil Sprite draws nothing.
type Tile struct {
	Sprite        scene.Sprite
	Solid, Opaque bool
}

// A Map is a room's tiles. It implements [scene.Backdrop], and draws without allocating.
type Map struct {
	width, height, tileSize int
	cells                   []uint16
	tiles                   []Tile
	// looks are those of tiles, once the map has been looked at. Most of a large game's never are.
	looks []look
	once  sync.Once
}

// New returns a map of width by height cells, each tileSize pixels square; cels of another size are
// stretched. Cells are indexes into tiles, row by row, and are kept, not copied. A cell that is
// missing, or names no tile, is empty.
func New(width, height, tileSize int, cells []uint16, tiles []Tile) *Map {
	return &Map{width: width, height: height, tileSize: max(tileSize, 1), cells: cells, tiles: slices.Clone(tiles)}
}

func (m *Map) makeLooks() {
	m.looks = make([]look, len(m.tiles))
	for i, tile := range m.tiles {
		m.looks[i] = newLook(tile)
	}
}

// Doorway names the animation that fits a sprite to the wall at cell x, y, counted from 0.
// In a gap in a north-south wall it is "side_right" or, with ground only to the east, "side_left".
// At the foot of a tall face, where a painting can hang higher, it is "high". Anywhere else it is
// "", the default.
func (m *Map) Doorway(x, y int) string {
	if m.isFootOfTallFace(x, y) {
		return "high"
	}
	if !m.at(x, y-1).wall || !m.at(x, y+1).wall {
		return ""
	}
	switch {
	case m.at(x-1, y).ground:
		return "side_right"
	case m.at(x+1, y).ground:
		return "side_left"
	}
	return ""
}

// Below adds the tiles in view.
func (m *Map) Below(list *scene.List, view image.Rectangle, tick int) {
	cells := m.cellsIn(view)
	for y := cells.Min.Y; y < cells.Max.Y; y++ {
		for x := cells.Min.X; x < cells.Max.X; x++ {
			b := m.brushAt(list, view, x, y)
			b.tick = tick
			switch here := m.at(x, y); {
			case here.wall:
				m.drawWall(b, here, x, y)
			case here.ground:
				m.drawGround(b, here, x, y)
			}
		}
	}
	m.castShadows(list, view, groundShadow)
}

func (m *Map) drawGround(b brush, here *look, x, y int) {
	b.paint(here.surface(x, y))
	if here.edged {
		var differs neighbours
		for i, step := range steps {
			other := m.at(x+step.X, y+step.Y)
			differs[i] = other != &nothing && other.identity != here.identity
		}
		b.paintEdges(here, differs)
	}
	if !here.fringed {
		m.drawFringes(b, x, y)
	}
}

func (m *Map) drawFringes(b brush, x, y int) {
	var beside [sides]*look
	for side := range beside {
		beside[side] = m.at(x+steps[side].X, y+steps[side].Y)
		b.paint(beside[side].fringe[side])
	}
	for corner, pair := range cornerSides {
		if first, second := beside[pair[0]], beside[pair[1]]; first.identity == second.identity {
			b.paint(first.fringeCorner[corner])
		}
	}
}

// nothing is the look of every cell outside the map.
var nothing look

func (m *Map) at(x, y int) *look {
	if x < 0 || y < 0 || x >= m.width || y >= m.height {
		return &nothing
	}
	m.once.Do(m.makeLooks)
	i := y*m.width + x
	if i >= len(m.cells) || int(m.cells[i]) >= len(m.looks) {
		return &nothing
	}
	return &m.looks[m.cells[i]]
}

// cellsIn returns the cells that view touches.
func (m *Map) cellsIn(view image.Rectangle) image.Rectangle {
	size := m.tileSize
	view = view.Intersect(image.Rect(0, 0, m.width*size, m.height*size))
	return image.Rectangle{Min: view.Min.Div(size), Max: view.Max.Add(image.Pt(size-1, size-1)).Div(size)}
}
