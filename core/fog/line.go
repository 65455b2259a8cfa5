package fog

import "tallow/core/grid"

// Visible reports whether b is in sight from a at any distance, exactly as View with Walls finds it.
func Visible(g *grid.Grid, a, b grid.Point) bool {
	if !g.Inside(a) || !g.Inside(b) {
		return false
	}
	if g.Open(b) {
		return lit(g, a, b)
	}
	x, y := b.X-sign(b.X-a.X), b.Y-sign(b.Y-a.Y)
	return lit(g, a, grid.Point{X: x, Y: y}) || lit(g, a, grid.Point{X: x, Y: b.Y}) || lit(g, a, grid.Point{X: b.X, Y: y})
}

// lit tries both sides where the line runs exactly between two tiles.
func lit(g *grid.Grid, a, b grid.Point) bool {
	return lineIsOpen(g, a, b, 0) || lineIsOpen(g, a, b, 1)
}

// lineIsOpen follows the line from a to b. A tie rounds away from a when bias is 0, and towards it when 1.
func lineIsOpen(g *grid.Grid, a, b grid.Point, bias int) bool {
	sx, sy := sign(b.X-a.X), sign(b.Y-a.Y)
	dx, dy := (b.X-a.X)*sx, (b.Y-a.Y)*sy
	length := max(dx, dy)
	last := a
	for i := 1; i <= length; i++ {
		p := grid.Point{
			X: a.X + sx*((2*i*dx+length-bias)/(2*length)),
			Y: a.Y + sy*((2*i*dy+length-bias)/(2*length)),
		}
		if !g.Open(p) {
			return false
		}
		if p.X != last.X && p.Y != last.Y && !g.Open(grid.Point{X: p.X, Y: last.Y}) && !g.Open(grid.Point{X: last.X, Y: p.Y}) {
			return false
		}
		last = p
	}
	return true
}
