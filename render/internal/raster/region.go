package raster

import "image"

// cell is the side of the squares that a region is made of, in pixels.
const cell = 16

// A region is a part of a screen, rounded out to whole cells.
type region struct {
	bounds  image.Rectangle
	columns int
	cells   []bool
	rects   []image.Rectangle
	// last is, for each column, one more than the index of the latest rectangle that starts there.
	last []int
}

// reset empties the region, and keeps it within bounds from now on.
func (r *region) reset(bounds image.Rectangle) {
	if bounds != r.bounds {
		r.bounds, r.columns = bounds, (bounds.Dx()+cell-1)/cell
		r.cells, r.last = make([]bool, r.columns*((bounds.Dy()+cell-1)/cell)), make([]int, r.columns)
	}
	clear(r.cells)
}

func (r *region) add(area image.Rectangle) {
	if area = area.Intersect(r.bounds); area.Empty() {
		return
	}
	area = area.Sub(r.bounds.Min)
	for y := area.Min.Y / cell; y <= (area.Max.Y-1)/cell; y++ {
		row := r.cells[y*r.columns:][area.Min.X/cell : (area.Max.X-1)/cell+1]
		for x := range row {
			row[x] = true
		}
	}
}

// rectangles returns the region as rectangles that do not overlap. They are valid until the next call.
func (r *region) rectangles() []image.Rectangle {
	r.rects = r.rects[:0]
	clear(r.last)
	for y := range len(r.cells) / r.columns {
		row := r.cells[y*r.columns:][:r.columns]
		for x := 0; x < len(row); x++ {
			start := x
			for x < len(row) && row[x] {
				x++
			}
			if x == start {
				continue
			}
			run := image.Rect(start*cell, y*cell, x*cell, (y+1)*cell).Add(r.bounds.Min).Intersect(r.bounds)
			if above := r.last[start] - 1; above >= 0 && r.rects[above].Max == image.Pt(run.Max.X, run.Min.Y) {
				r.rects[above].Max.Y = run.Max.Y
			} else {
				r.rects = append(r.rects, run)
				r.last[start] = len(r.rects)
			}
		}
	}
	return r.rects
}
