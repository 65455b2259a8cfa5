package path

import (
	"math"
	"math/bits"

	"tallow/core/grid"
)

// A spill is bits of one word that the flood has touched and not yet spread from.
type spill struct {
	word int
	bits uint64
}

// flood finds, once, the tiles that can be reached, a word at a time. Diagonal steps never cut
// corners, so they reach nothing more.
func (s *search) flood() {
	if s.flooded {
		return
	}
	s.flooded = true
	s.reached.Blank(s.rows)
	open, reached, stride := s.rows.Words, s.reached.Words, s.rows.Stride
	start := s.rows.Index(s.from.X, s.from.Y)
	front, next := s.spills[0][:0], s.spills[1][:0]
	front = append(front, spill{start >> 6, 1 << (start & 63)})
	touch := func(word int, mask uint64) {
		if mask &= open[word] &^ reached[word]; mask != 0 {
			next = append(next, spill{word, mask})
		}
	}
	for ; len(front) > 0; front, next = next, front[:0] {
		for _, at := range front {
			seeds := at.bits &^ reached[at.word]
			if seeds == 0 {
				continue
			}
			filled := fillRuns(open[at.word], seeds)
			reached[at.word] |= filled
			touch(at.word-stride, filled)
			touch(at.word+stride, filled)
			touch(at.word-1, filled<<63)
			touch(at.word+1, filled>>63)
		}
	}
	s.spills = [2][]spill{front, next}
}

// fillRuns returns the runs of ones in open that hold a seed.
func fillRuns(open, seeds uint64) uint64 {
	up := open&^(open+seeds) | seeds
	for shift := 1; shift < 64; shift *= 2 {
		up |= open & (up >> shift)
		open &= open >> shift
	}
	return up
}

// nearest returns the reachable tiles at the least distance from p.
func (s *search) nearest(p grid.Point) []grid.Point {
	s.flood()
	const far = 1 << 20 // keeps the squares in range
	p = grid.Point{X: max(-far, min(p.X, far)), Y: max(-far, min(p.Y, far))}
	w, h := s.grid.Size()
	var found []grid.Point
	least := int64(math.MaxInt64)
	consider := func(x, y int) {
		dx, dy := int64(x-p.X), int64(y-p.Y)
		if d := dx*dx + dy*dy; d < least {
			least, found = d, append(found[:0], grid.Point{X: x, Y: y})
		} else if d == least {
			found = append(found, grid.Point{X: x, Y: y})
		}
	}
	for y := range h {
		for x := 0; x < w; x += 64 {
			word := s.reached.Words[s.reached.Index(x, y)>>6]
			right := word & (^uint64(0) << max(p.X-x, 0))
			if right != 0 {
				consider(x+bits.TrailingZeros64(right), y)
			}
			if left := word &^ right; left != 0 {
				consider(x+bits.Len64(left)-1, y)
			}
		}
	}
	return found
}
