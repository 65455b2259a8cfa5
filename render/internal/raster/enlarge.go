package raster

import "image"

// A tap says where a pixel of the screen takes its colour from, along one axis:
// weight 256ths of the way from the canvas's pixel at to the next.
type tap struct {
	at, weight uint32
}

// taps stretches from pixels over to. Unless smooth, pixels stay square blocks of even size: only a screen
// pixel that straddles two is blended, by how much of each it covers.
func taps(from, to int, smooth bool) []tap {
	result := make([]tap, to)
	for i := range result {
		var place int // in 256ths of a pixel
		if smooth || to < from {
			place = (2*i+1)*from*128/to - 128
		} else {
			at := i * from / to
			place = at*256 + (max((i+1)*from-(at+1)*to, 0)*256+from/2)/from
		}
		place = min(max(place, 0), (from-1)*256)
		result[i] = tap{uint32(place / 256), uint32(place % 256)}
	}
	return result
}

// An enlarger stretches a canvas over an area of the screen.
type enlarger struct {
	from         image.Point
	area         image.Rectangle
	across, down []tap
	// whole is the scale if no pixel is blended, else zero.
	whole int
	// wide holds two rows of the canvas, an even and an odd one, stretched across.
	wide [2][]uint32
}

func newEnlarger(from image.Point, area image.Rectangle, smooth bool) *enlarger {
	e := &enlarger{
		from: from, area: area, across: taps(from.X, area.Dx(), smooth), down: taps(from.Y, area.Dy(), smooth),
		wide: [2][]uint32{make([]uint32, area.Dx()), make([]uint32, area.Dx())},
	}
	if scale := area.Dx() / from.X; from.Mul(scale) == area.Size() && (!smooth || scale == 1) {
		e.whole = scale
	}
	return e
}

// twin returns one that can draw at the same time as e.
func (e *enlarger) twin() *enlarger {
	twin := *e
	twin.wide = [2][]uint32{make([]uint32, e.area.Dx()), make([]uint32, e.area.Dx())}
	return &twin
}

// reach returns the part of the screen whose colour may depend on a block of the canvas.
func (e *enlarger) reach(block image.Rectangle) image.Rectangle {
	if e.whole > 0 {
		return image.Rectangle{Min: block.Min.Mul(e.whole), Max: block.Max.Mul(e.whole)}.Add(e.area.Min)
	}
	onScreen := func(p image.Point) image.Point {
		return image.Pt(p.X*e.area.Dx()/e.from.X, p.Y*e.area.Dy()/e.from.Y).Add(e.area.Min)
	}
	block = block.Inset(-1)
	return image.Rectangle{Min: onScreen(block.Min), Max: onScreen(block.Max)}.Inset(-1)
}

// draw fills part, which is within the area, from canvas.
func (e *enlarger) draw(screen, canvas *Picture, part image.Rectangle) {
	left, right := part.Min.X-e.area.Min.X, part.Max.X-e.area.Min.X
	held := [2]int{-1, -1}
	wide := func(y int) []uint32 {
		row := canvas.row(canvas.Bounds(), y)
		if e.whole == 1 {
			return row[left:right]
		}
		if held[y&1] != y {
			held[y&1] = y
			e.widen(e.wide[y&1], row, left, right)
		}
		return e.wide[y&1][left:right]
	}
	for y := part.Min.Y; y < part.Max.Y; y++ {
		t, to := e.down[y-e.area.Min.Y], screen.row(part, y)
		upper := wide(int(t.at))
		if t.weight == 0 {
			copy(to, upper)
		} else {
			blendRows(to, upper, wide(int(t.at)+1), t.weight)
		}
	}
}

func blendRows(to, a, b []uint32, weight uint32) {
	a, b = a[:len(to)], b[:len(to)]
	for x := 0; x < len(to)-1; x += 2 {
		upper, lower := pair(a[x:]), pair(b[x:])
		setPair(to[x:], mix(upper&lanes, lower&lanes, uint64(weight))|mix(upper>>8&lanes, lower>>8&lanes, uint64(weight))<<8)
	}
	if last := len(to) - 1; last%2 == 0 {
		to[last] = between(a[last], b[last], weight)
	}
}

// widen stretches a row of the canvas over at least the columns from left to right.
func (e *enlarger) widen(to, from []uint32, left, right int) {
	if e.whole == 0 {
		to = to[left:right]
		for x, t := range e.across[left:right] {
			if t.weight == 0 {
				to[x] = from[t.at]
			} else {
				to[x] = between(from[t.at], from[t.at+1], t.weight)
			}
		}
		return
	}
	scale := e.whole
	from, to = from[left/scale:(right+scale-1)/scale], to[left/scale*scale:]
	if scale == 4 { // that of a new window
		for x, p := range from {
			*(*[4]uint32)(to[4*x:]) = [4]uint32{p, p, p, p}
		}
		return
	}
	for x, p := range from {
		fillRow(to[x*scale:(x+1)*scale], p)
	}
}
