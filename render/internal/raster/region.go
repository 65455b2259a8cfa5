package raster

import "image"

// A region is a part of a picture, rounded out to square cells.
type region struct {
	bounds        image.Rectangle
	cell, columns int
	cells         []bool
	rects         []image.Rectangle
	// last is, for each column, one more than the index of the latest rectangle that starts there.
	last []int
}

// reset empties the region, and keeps it within bounds from now on.
func (r *region) reset(bounds image.Rectangle, cell int) {
	if bounds != r.bounds {
		r.bounds, r.cell, r.columns = bounds, cell, (bounds.Dx()+cell-1)/cell
		r.cells, r.last = make([]bool, r.columns*((bounds.Dy()+cell-1)/cell)), make([]int, r.columns)
	}
	clear(r.cells)
}

// span returns the cells that area, which is within the bounds, touches.
func (r *region) span(area image.Rectangle) image.Rectangle {
	area = area.Sub(r.bounds.Min)
	return image.Rectangle{Min: area.Min.Div(r.cell), Max: area.Max.Add(image.Pt(r.cell-1, r.cell-1)).Div(r.cell)}
}

func (r *region) add(area image.Rectangle) {
	if area = area.Intersect(r.bounds); area.Empty() {
		return
	}
	span := r.span(area)
	for y := span.Min.Y; y < span.Max.Y; y++ {
		row := r.cells[y*r.columns:][span.Min.X:span.Max.X]
		for x := range row {
			row[x] = true
		}
	}
}

// runs calls visit with each stretch of a row of cells that lies in area, cut to it, and the column where it starts.
func (r *region) runs(area image.Rectangle, visit func(run image.Rectangle, column int)) {
	if area = area.Intersect(r.bounds); area.Empty() {
		return
	}
	span := r.span(area)
	for y := span.Min.Y; y < span.Max.Y; y++ {
		row := r.cells[y*r.columns:][:span.Max.X]
		for x := span.Min.X; x < len(row); x++ {
			start := x
			for x < len(row) && row[x] {
				x++
			}
			if x > start {
				run := image.Rectangle{Min: image.Pt(start, y).Mul(r.cell), Max: image.Pt(x, y+1).Mul(r.cell)}
				visit(run.Add(r.bounds.Min).Intersect(area), start)
			}
		}
	}
}

// rectangles returns the region as rectangles that do not overlap. They are valid until the next call.
func (r *region) rectangles() []image.Rectangle {
	r.rects = r.rects[:0]
	clear(r.last)
	r.runs(r.bounds, func(run image.Rectangle, column int) {
		if above := r.last[column] - 1; above >= 0 && r.rects[above].Max == image.Pt(run.Max.X, run.Min.Y) {
			r.rects[above].Max.Y = run.Max.Y
		} else {
			r.rects = append(r.rects, run)
			r.last[column] = len(r.rects)
		}
	})
	return r.rects
}

// within calls visit with pieces that make up the part of the region in area. It comes after rectangles.
func (r *region) within(area image.Rectangle, visit func(part image.Rectangle)) {
	const few = 8 // as when the whole view scrolls
	if len(r.rects) > few {
		r.runs(area, func(run image.Rectangle, _ int) { visit(run) })
		return
	}
	for _, rect := range r.rects {
		if part := rect.Intersect(area); !part.Empty() {
			visit(part)
		}
	}
}
