package path

// Jump-point search. Of the many equally short ways it follows only those that sweep first
// (diagonally, or vertically when there are no diagonals) and then run straight, and it stops only
// where a wall beside the run has just ended. Runs read 64 tiles at a time.

import (
	"math/bits"

	"tallow/core/internal/bitmap"
)

var bothWays = [...]int{-1, 1}

func (s *search) expand(n node) {
	x, y, dx, dy := int(n.x), int(n.y), int(n.dx), int(n.dy)
	switch {
	case dx == 0 && dy == 0:
		for _, side := range bothWays {
			s.runAcross(x, y, side, n.cost)
			s.turnDown(x, y, side, n.cost, -1, 1)
		}
	case dy == 0:
		s.runAcross(x, y, dx, n.cost)
		for _, side := range bothWays {
			if s.rows.At(x, y+side) && !s.rows.At(x-dx, y+side) {
				s.turnDown(x, y, side, n.cost, dx)
			}
		}
	default:
		s.runDown(x, y, dy, n.cost)
		for _, side := range bothWays {
			if s.rows.At(x+side, y) && !s.rows.At(x+side, y-dy) {
				s.runAcross(x, y, side, n.cost)
				s.sweepDiagonally(x, y, side, dy, n.cost)
			}
		}
	}
}

// turnDown leaves a row vertically and, if it may, diagonally to the given sides.
func (s *search) turnDown(x, y, dy int, cost int64, sides ...int) {
	if !s.diagonal {
		s.sweepDown(x, y, dy, cost)
		return
	}
	s.runDown(x, y, dy, cost)
	for _, dx := range sides {
		s.sweepDiagonally(x, y, dx, dy, cost)
	}
}

func (s *search) sweepDiagonally(x, y, dx, dy int, cost int64) {
	rows := s.rows
	down := dy * rows.Stride << 6
	for at := rows.Index(x, y); rows.Bit(at+dx) && rows.Bit(at+down) && rows.Bit(at+dx+down); {
		at, x, y, cost = at+dx+down, x+dx, y+dy, cost+diagonalCost
		if s.goalRows.Bit(at) {
			s.offer(x, y, dx, dy, cost)
			return
		}
		s.runAcross(x, y, dx, cost)
		s.runDown(x, y, dy, cost)
	}
}

func (s *search) sweepDown(x, y, dy int, cost int64) {
	for y += dy; s.rows.At(x, y); y += dy {
		cost += straightCost
		if s.goalRows.At(x, y) {
			s.offer(x, y, 0, dy, cost)
			return
		}
		s.runAcross(x, y, -1, cost)
		s.runAcross(x, y, 1, cost)
	}
}

func (s *search) runAcross(x, y, dx int, cost int64) {
	if n := jump(s.rows, s.goalRows.Words, s.rows.Index(x, y), dx); n > 0 {
		s.offer(x+n*dx, y, dx, 0, cost+int64(n)*straightCost)
	}
}

func (s *search) runDown(x, y, dy int, cost int64) {
	if n := jump(s.cols, s.goalCols.Words, s.cols.Index(y, x), dy); n > 0 {
		s.offer(x, y+n*dy, 0, dy, cost+int64(n)*straightCost)
	}
}

// jump returns how far along its row the next jump point or goal is from a bit, or 0 if a wall comes first.
func jump(b *bitmap.Bitmap, goals []uint64, from, direction int) int {
	open, stride := b.Words, b.Stride
	w := from >> 6
	// Whether the tiles beside the last one of the word before were open.
	var lastAbove, lastBelow uint64
	if direction > 0 {
		for ahead := ^uint64(1) << (from & 63); ; w, ahead = w+1, ^uint64(0) {
			above, below := open[w-stride], open[w+stride]
			stops := (^open[w] | goals[w] | above&^(above<<1|lastAbove) | below&^(below<<1|lastBelow)) & ahead
			if stops != 0 {
				bit := bits.TrailingZeros64(stops)
				return (w<<6 + bit - from) * int(open[w]>>(bit&63)&1)
			}
			lastAbove, lastBelow = above>>63, below>>63
		}
	}
	for ahead := uint64(1)<<(from&63) - 1; ; w, ahead = w-1, ^uint64(0) {
		above, below := open[w-stride], open[w+stride]
		stops := (^open[w] | goals[w] | above&^(above>>1|lastAbove) | below&^(below>>1|lastBelow)) & ahead
		if stops != 0 {
			bit := bits.Len64(stops) - 1
			return (from - w<<6 - bit) * int(open[w]>>(bit&63)&1)
		}
		lastAbove, lastBelow = above<<63, below<<63
	}
}
