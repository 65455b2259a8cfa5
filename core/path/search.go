package path

import (
	"slices"
	"sync"

	"tallow/core/grid"
	"tallow/core/internal/bitmap"
)

// Costs are whole numbers, so that ties are exact. Their ratio is √2 to twelve digits.
const (
	straightCost = 470832
	diagonalCost = 665857
)

// A node is a jump point: a tile where a shortest way may turn.
type node struct {
	cost         int64
	tile, parent int32
	x, y         int32
	dx, dy       int8 // the step that arrives
	done         bool
}

// A search is A* over jump points, with memory that outlives one question.
type search struct {
	grid       *grid.Grid
	rows, cols *bitmap.Bitmap
	width      int
	from       grid.Point
	diagonal   bool

	goals              []grid.Point
	goalRows, goalCols bitmap.Bitmap // all zeros between searches
	goalMin, goalMax   grid.Point

	nodes []node
	// slots gives a tile's node. It is never cleared: an entry counts if that node names the tile.
	slots   []int32
	queue   queue
	current int32
	runs    []run

	flooded bool
	reached bitmap.Bitmap
	spills  [2][]spill
}

var searches = sync.Pool{New: func() any { return new(search) }}

func acquire(g *grid.Grid, from grid.Point, diagonal bool) *search {
	s := searches.Get().(*search)
	s.grid, s.from, s.diagonal, s.flooded = g, from, diagonal, false
	s.rows, s.cols = g.Bits()
	w, h := g.Size()
	s.width = w
	if len(s.slots) < w*h {
		s.slots = make([]int32, w*h)
	}
	fit(&s.goalRows, s.rows)
	fit(&s.goalCols, s.cols)
	return s
}

func fit(zeros, model *bitmap.Bitmap) {
	if len(zeros.Words) < len(model.Words) {
		zeros.Blank(model)
	}
	zeros.Stride = model.Stride
}

func (s *search) release() {
	s.grid, s.rows, s.cols = nil, nil, nil
	searches.Put(s)
}

// patience is how many nodes a search expands before it asks the flood whether there is a way at all.
const patience = 2000

func (s *search) find(goals []grid.Point) ([]grid.Point, bool) {
	if !s.aim(goals) {
		return nil, false
	}
	defer s.markGoals(false)
	s.nodes, s.queue = s.nodes[:0], s.queue[:0]
	s.current = -1
	s.offer(s.from.X, s.from.Y, 0, 0, 0)
	for expanded := 0; len(s.queue) > 0; {
		s.current = s.queue.pop()
		n := &s.nodes[s.current]
		if n.done {
			continue
		}
		n.done = true
		if s.goalRows.At(int(n.x), int(n.y)) {
			return s.steps(), true
		}
		if expanded++; expanded == patience && !s.anyGoalReached() {
			break
		}
		s.expand(*n)
	}
	return nil, false
}

// aim marks the open goals and reports whether there are any.
func (s *search) aim(goals []grid.Point) bool {
	s.goals = s.goals[:0]
	for _, p := range goals {
		if !s.grid.Open(p) {
			continue
		}
		if len(s.goals) == 0 {
			s.goalMin, s.goalMax = p, p
		}
		s.goalMin = grid.Point{X: min(s.goalMin.X, p.X), Y: min(s.goalMin.Y, p.Y)}
		s.goalMax = grid.Point{X: max(s.goalMax.X, p.X), Y: max(s.goalMax.Y, p.Y)}
		s.goals = append(s.goals, p)
	}
	s.markGoals(true)
	return len(s.goals) > 0
}

func (s *search) markGoals(on bool) {
	for _, p := range s.goals {
		s.goalRows.Set(p.X, p.Y, on)
		s.goalCols.Set(p.Y, p.X, on)
	}
}

func (s *search) anyGoalReached() bool {
	s.flood()
	return slices.ContainsFunc(s.goals, func(p grid.Point) bool { return s.reached.At(p.X, p.Y) })
}

// offer records a way to x,y from the current node, unless one as short is known.
func (s *search) offer(x, y, dx, dy int, cost int64) {
	tile := int32(y*s.width + x)
	slot := s.slots[tile]
	if int(slot) >= len(s.nodes) || s.nodes[slot].tile != tile {
		slot = int32(len(s.nodes))
		s.slots[tile] = slot
		s.nodes = append(s.nodes, node{})
	} else if s.nodes[slot].cost <= cost {
		return
	}
	s.nodes[slot] = node{cost: cost, tile: tile, parent: s.current, x: int32(x), y: int32(y), dx: int8(dx), dy: int8(dy)}

	across := int64(max(s.goalMin.X-x, x-s.goalMax.X, 0))
	down := int64(max(s.goalMin.Y-y, y-s.goalMax.Y, 0))
	estimate := (across + down) * straightCost
	if s.diagonal {
		estimate -= min(across, down) * (2*straightCost - diagonalCost)
	}
	// Of equal totals, the one nearest the goal goes first.
	s.queue.push(entry{key: (cost+estimate)<<tieBits | min(across+down, 1<<tieBits-1), node: slot})
}

const tieBits = 12
