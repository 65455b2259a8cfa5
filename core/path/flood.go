package path

import "tallow/core/grid"

// A Field holds the number of orthogonal steps from one tile to every other.
type Field struct {
	w, h int
	// steps is framed by a tile on every side, and holds the count plus one, or 0 for no way.
	steps []int32
}

// Flood measures the way from one tile to all others. From a blocked tile nothing is reached.
func Flood(g *grid.Grid, from grid.Point) *Field {
	if !g.Open(from) {
		return &Field{}
	}
	w, h := g.Size()
	f := &Field{w: w, h: h, steps: make([]int32, (w+2)*(h+2))}
	rows, _ := g.Bits()
	type tile struct{ cell, bit int }
	line := rows.Stride << 6
	sides := [...]tile{{-1, -1}, {1, 1}, {-w - 2, -line}, {w + 2, line}}
	front, next := []tile{{f.cell(from), rows.Index(from.X, from.Y)}}, []tile(nil)
	f.steps[front[0].cell] = 1
	for count := int32(2); len(front) > 0; count++ {
		for _, t := range front {
			for _, side := range &sides {
				if n := (tile{t.cell + side.cell, t.bit + side.bit}); f.steps[n.cell] == 0 && rows.Bit(n.bit) {
					f.steps[n.cell] = count
					next = append(next, n)
				}
			}
		}
		front, next = next, front[:0]
	}
	return f
}

func (f *Field) cell(p grid.Point) int { return (p.Y+1)*(f.w+2) + p.X + 1 }

// At returns the number of steps to p, if there is a way.
func (f *Field) At(p grid.Point) (steps int, ok bool) {
	if uint(p.X) >= uint(f.w) || uint(p.Y) >= uint(f.h) || f.steps[f.cell(p)] == 0 {
		return 0, false
	}
	return int(f.steps[f.cell(p)]) - 1, true
}
