package path

import (
	"slices"

	"tallow/core/grid"
)

// A run is several equal steps.
type run struct{ dx, dy, length int }

func (r run) parallel(other run) bool { return r.dx == other.dx && r.dy == other.dy }

func (r run) after(p grid.Point) grid.Point {
	return grid.Point{X: p.X + r.dx*r.length, Y: p.Y + r.dy*r.length}
}

func (r run) before(p grid.Point) grid.Point {
	return grid.Point{X: p.X - r.dx*r.length, Y: p.Y - r.dy*r.length}
}

// steps returns the tiles on the way to the current node.
func (s *search) steps() []grid.Point {
	runs := s.runs[:0]
	for n := s.nodes[s.current]; n.parent >= 0; n = s.nodes[n.parent] {
		dx, dy := int(n.x-s.nodes[n.parent].x), int(n.y-s.nodes[n.parent].y)
		sx, sy := max(-1, min(dx, 1)), max(-1, min(dy, 1))
		across, down := dx*sx, dy*sy
		if s.diagonal {
			sweep := min(across, down)
			runs = append(runs, run{sx, 0, across - sweep}, run{0, sy, down - sweep}, run{sx, sy, sweep})
		} else {
			runs = append(runs, run{sx, 0, across}, run{0, sy, down})
		}
	}
	slices.Reverse(runs)
	s.runs = runs
	runs = s.straighten(runs)

	count := 0
	for _, r := range runs {
		count += r.length
	}
	steps, at := make([]grid.Point, 0, count), s.from
	for _, r := range runs {
		for range r.length {
			at = grid.Point{X: at.X + r.dx, Y: at.Y + r.dy}
			steps = append(steps, at)
		}
	}
	return steps
}

// straighten removes turns, in place: where two runs go the same way with one between them, it
// moves that one to the front or the back if the floor allows. The cost stays the same.
func (s *search) straighten(runs []run) []run {
	kept, end := runs[:0], s.from
	for _, r := range runs {
		if r.length == 0 {
			continue
		}
		kept, end = append(kept, r), r.after(end)
		for shorter := true; shorter; {
			kept, shorter = s.joinLast(kept, end)
		}
	}
	return kept
}

// joinLast tries to make one run fewer of the last three, which lead to end.
func (s *search) joinLast(runs []run, end grid.Point) ([]run, bool) {
	n := len(runs)
	if n >= 2 && runs[n-2].parallel(runs[n-1]) {
		runs[n-2].length += runs[n-1].length
		return runs[:n-1], true
	}
	if n < 3 || !runs[n-3].parallel(runs[n-1]) {
		return runs, false
	}
	first, middle, last := runs[n-3], runs[n-2], runs[n-1]
	joined := run{first.dx, first.dy, first.length + last.length}
	corner := middle.before(last.before(end))
	if s.walkable(corner, last, middle) {
		return append(runs[:n-3], joined, middle), true
	}
	if !s.walkable(first.before(corner), middle, first) {
		return runs, false
	}
	if n > 3 && runs[n-4].parallel(middle) {
		runs[n-4].length += middle.length
		return append(runs[:n-3], joined), true
	}
	return append(runs[:n-3], middle, joined), true
}

func (s *search) walkable(from grid.Point, runs ...run) bool {
	rows := s.rows
	at := rows.Index(from.X, from.Y)
	for _, r := range runs {
		down := r.dy * rows.Stride << 6
		for range r.length {
			if !rows.Bit(at+r.dx+down) || !rows.Bit(at+r.dx) || !rows.Bit(at+down) {
				return false
			}
			at += r.dx + down
		}
	}
	return true
}
