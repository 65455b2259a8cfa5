package fog

import (
	"math/bits"

	"tallow/core/grid"
	"tallow/core/internal/bitmap"
)

// A window is a rectangle of bits whose words line up with those of the grid.
type window struct {
	words        []uint64
	origin, line int // the bit of x,y is origin + y*line + x
}

// reset covers the tiles from x0,y0 up to, but not including, x1,y1 with zeros.
func (w *window) reset(x0, y0, x1, y1 int) {
	stride := (x1-1)>>6 - x0>>6 + 1
	w.words = append(w.words[:0], make([]uint64, stride*(y1-y0))...)
	w.line = stride << 6
	w.origin = -y0*w.line - x0&^63
}

func (w *window) index(x, y int) int { return w.origin + y*w.line + x }

func (w *window) at(x, y int) bool {
	i := w.index(x, y)
	return w.words[i>>6]>>(i&63)&1 != 0
}

// cast is symmetric shadowcasting that takes whole runs of open tiles from the grid's bit rows.
func (f *Field) cast(g *grid.Grid) {
	rows, cols := g.Bits()
	lo, hi, x, y := f.bounds.Min, f.bounds.Max, f.from.X, f.from.Y
	f.open.reset(lo.X, lo.Y, hi.X, hi.Y)
	f.upright.reset(lo.X, lo.Y, hi.X, hi.Y)
	f.sideways.reset(lo.Y, lo.X, hi.Y, hi.X)

	stride, source := f.open.line>>6, rows.Index(lo.X, lo.Y)>>6
	for at := 0; at < len(f.open.words); at, source = at+stride, source+rows.Stride {
		for i := range stride {
			f.open.words[at+i] = rows.Words[source+i]
		}
	}
	bitmap.SetRange(f.upright.words, f.upright.index(x, y), f.upright.index(x, y))

	castQuadrant(rows, &f.upright, x, y, -1, y-lo.Y, lo.X, hi.X-1)
	castQuadrant(rows, &f.upright, x, y, 1, hi.Y-1-y, lo.X, hi.X-1)
	castQuadrant(cols, &f.sideways, y, x, -1, x-lo.X, lo.Y, hi.Y-1)
	castQuadrant(cols, &f.sideways, y, x, 1, hi.X-1-x, lo.Y, hi.Y-1)
}

// A quadrant is the rows on one side of the viewer. Columns count from the viewer's.
type quadrant struct {
	open, seen           []uint64
	openAt, openStep     int // the viewer's bit, and the distance to the next row's
	seenAt, seenStep     int
	deepest, left, right int
}

func castQuadrant(open *bitmap.Bitmap, seen *window, x, y, direction, deepest, left, right int) {
	q := quadrant{
		open: open.Words, openAt: open.Index(x, y), openStep: direction * open.Stride << 6,
		seen: seen.words, seenAt: seen.index(x, y), seenStep: direction * seen.line,
		deepest: deepest, left: left - x, right: right - x,
	}
	q.scan(1, slope{-1, 1}, slope{1, 1})
}

// A slope is columns over rows. A zero run stands for infinity.
type slope struct{ rise, run int }

func (s slope) less(t slope) bool { return s.rise*t.run < t.rise*s.run }

// floor divides by a positive number, rounding down.
func floor(n, d int) int {
	q := int(int32(n) / int32(d))
	return q + (n-q*d)>>(bits.UintSize-1)
}

// scan lights the wedge between two slopes from depth outwards.
func (q *quadrant) scan(depth int, low, high slope) {
	for ; depth <= q.deepest; depth++ {
		row := q.openAt + depth*q.openStep
		first := max(floor(2*depth*low.rise+low.run, 2*low.run), q.left)
		last := min(-floor(high.run-2*depth*high.rise, 2*high.run), q.right)
		// Each run of open tiles narrows the wedge. The last one carries on in this call.
		var nextLow, nextHigh slope
		alive := false
		for start := first; start <= last; {
			if start = q.next(row+start, row+last, 0) - row; start > last {
				break
			}
			end := q.next(row+start, row+last, ^uint64(0)) - row - 1
			from, to := low, high
			if start > first || start > 0 && q.blocked(row+start-1) {
				if edge := q.edge(depth, start, -1); from.less(edge) {
					from = edge
				}
			}
			if end < last || end < 0 && q.blocked(row+end+1) {
				if edge := q.edge(depth, end, 1); edge.less(to) {
					to = edge
				}
			}
			if from.less(to) {
				q.light(depth, start, end, from, to)
				if alive {
					q.scan(depth+1, nextLow, nextHigh)
				}
				nextLow, nextHigh, alive = from, to, true
			}
			start = end + 2
		}
		if !alive {
			return
		}
		low, high = nextLow, nextHigh
	}
}

func (q *quadrant) blocked(at int) bool { return q.open[at>>6]>>(at&63)&1 == 0 }

// next returns the first bit from at that differs from skip's bits, or last+1.
func (q *quadrant) next(at, last int, skip uint64) int {
	for ; at <= last; at = at | 63 + 1 {
		if word := (q.open[at>>6] ^ skip) >> (at & 63); word != 0 {
			return min(at+bits.TrailingZeros64(word), last+1)
		}
	}
	return last + 1
}

// edge returns the slope that grazes the wall on one side (-1 or 1) of an open column. If that wall
// touches another, one row nearer, at a corner, the slope also shuts the gap between the two.
func (q *quadrant) edge(depth, column, side int) slope {
	if column*side < 0 && q.blocked(q.openAt+(depth-1)*q.openStep+column) {
		depth--
	}
	return slope{2*column + side, 2 * depth}
}

// light marks the columns from start to end whose centres lie between the slopes.
func (q *quadrant) light(depth, start, end int, low, high slope) {
	for start <= end && start*low.run < depth*low.rise {
		start++
	}
	for start <= end && end*high.run > depth*high.rise {
		end--
	}
	if row := q.seenAt + depth*q.seenStep; start <= end {
		bitmap.SetRange(q.seen, row+start, row+end)
	}
}
