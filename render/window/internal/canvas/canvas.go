// Package canvas composes the layers of a frame that are drawn at its logical size.
//
// SDL's renderers are not used for this step: each rounds differently, none blends exactly over
// transparency, and all limit an image's size. A few thousand pixels cost less than the calls would.
package canvas

import (
	"image"
	"image/color"
	"math"
	"slices"

	"tallow/core/scene"
)

// Backgrounds for a Canvas.
const (
	Transparent uint32 = 0
	Black       uint32 = 0xff000000
)

// A Canvas is a picture whose pixels are 0xAARRGGBB, not premultiplied, row by row.
type Canvas struct {
	Background    uint32
	Width, Height int
	Pix           []uint32

	// ground is the picture of groundOps alone.
	ground    []uint32
	groundOps scene.List
}

// Compose draws the Ground and World of frame.
func (c *Canvas) Compose(frame *scene.Frame) {
	resized := c.Width != frame.Width || c.Height != frame.Height
	if resized {
		c.Width, c.Height = frame.Width, frame.Height
		c.Pix, c.ground = make([]uint32, c.Width*c.Height), make([]uint32, c.Width*c.Height)
	}
	if resized || !slices.Equal(c.groundOps, frame.Ground) {
		fillRow(c.Pix, c.Background)
		c.Draw(frame.Ground)
		copy(c.ground, c.Pix)
		clear(c.groundOps)
		c.groundOps = append(c.groundOps[:0], frame.Ground...)
	} else {
		copy(c.Pix, c.ground)
	}
	c.Draw(frame.World)
}

// Draw draws the images and fills of list over the canvas.
func (c *Canvas) Draw(list scene.List) {
	for i := range list {
		op := &list[i]
		box := Box(op, 1)
		clipped := box.Intersect(image.Rect(0, 0, c.Width, c.Height))
		switch {
		case clipped.Empty() || op.Color.A == 0:
		case op.Kind == scene.KindFill:
			c.fill(clipped, op.Color)
		case op.Kind == scene.KindShade:
			c.shade(op, box, clipped)
		case op.Kind != scene.KindImage || !Drawable(op):
		case op.Color == scene.White && box.Size() == op.Source.Size():
			c.blit(op.Image, op.Source.Min.Add(clipped.Min.Sub(box.Min)), clipped)
		default:
			c.stretch(op, box, clipped)
		}
	}
}

// Drawable reports whether an image op names pixels that its image has.
func Drawable(op *scene.Op) bool {
	return op.Image != nil && !op.Source.Empty() && op.Source.In(op.Image.Rect)
}

// Box returns the pixels that op covers when a logical pixel is scale wide.
// Each edge is rounded by itself, so boxes that touch leave no gap.
func Box(op *scene.Op, scale float32) image.Rectangle {
	return image.Rectangle{
		Min: image.Pt(round(op.X*scale), round(op.Y*scale)),
		Max: image.Pt(round((op.X+op.W)*scale), round((op.Y+op.H)*scale)),
	}
}

func round(v float32) int {
	const far = 1 << 24
	if !(v > -far) {
		return -far
	}
	return int(math.Floor(float64(min(v, far)) + 0.5))
}

func (c *Canvas) row(area image.Rectangle, y int) []uint32 {
	return c.Pix[y*c.Width+area.Min.X : y*c.Width+area.Max.X]
}

func (c *Canvas) fill(area image.Rectangle, with color.NRGBA) {
	source := pack(with.R, with.G, with.B, with.A)
	for y := area.Min.Y; y < area.Max.Y; y++ {
		row := c.row(area, y)
		if with.A == 255 {
			fillRow(row, source)
			continue
		}
		for x, under := range row {
			if under >= Black {
				row[x] = overOpaque(source, under)
			} else {
				row[x] = over(source, under)
			}
		}
	}
}

// thresholds is an ordered dither around one half; its spread sets the width of a shade's border.
var thresholds = [2][2]int{{98, 138}, {158, 118}}

func (c *Canvas) shade(op *scene.Op, box, area image.Rectangle) {
	source := pack(op.Color.R, op.Color.G, op.Color.B, op.Color.A)
	// Distances are in half pixels, to reach the middle of each.
	width, height := 2*box.Dx(), 2*box.Dy()
	for y := area.Min.Y; y < area.Max.Y; y++ {
		down := 2*(y-box.Min.Y) + 1
		left := (int(op.Corners[0])*(height-down) + int(op.Corners[2])*down) / height
		right := (int(op.Corners[1])*(height-down) + int(op.Corners[3])*down) / height
		row := c.row(area, y)
		for x := range row {
			column := area.Min.X + x - box.Min.X
			if left*width+(right-left)*(2*column+1) > thresholds[(y-box.Min.Y)&1][column&1]*width {
				row[x] = over(source, row[x])
			}
		}
	}
}

func (c *Canvas) blit(img *image.NRGBA, from image.Point, area image.Rectangle) {
	for y := area.Min.Y; y < area.Max.Y; y++ {
		pix := img.Pix[img.PixOffset(from.X, from.Y+y-area.Min.Y):]
		row := c.row(area, y)
		for x := range row {
			p := pix[4*x : 4*x+4 : 4*x+4]
			if p[3] == 255 {
				row[x] = pack(p[0], p[1], p[2], 255)
			} else if p[3] != 0 {
				row[x] = over(pack(p[0], p[1], p[2], p[3]), row[x])
			}
		}
	}
}

// stretch tints the source pixel nearest to the middle of each pixel of box.
func (c *Canvas) stretch(op *scene.Op, box, area image.Rectangle) {
	source, tint := op.Source, op.Color
	for y := area.Min.Y; y < area.Max.Y; y++ {
		sourceY := source.Min.Y + (2*(y-box.Min.Y)+1)*source.Dy()/(2*box.Dy())
		pix := op.Image.Pix[op.Image.PixOffset(source.Min.X, sourceY):]
		row := c.row(area, y)
		for x := range row {
			column := area.Min.X + x - box.Min.X
			if source.Dx() != box.Dx() {
				column = (2*column + 1) * source.Dx() / (2 * box.Dx())
			}
			p := pix[4*column : 4*column+4]
			if alpha := times(p[3], tint.A); alpha != 0 {
				row[x] = over(pack(times(p[0], tint.R), times(p[1], tint.G), times(p[2], tint.B), alpha), row[x])
			}
		}
	}
}

// Enlarge writes the canvas, scale times as large, to the start of to, whose rows are stride pixels apart.
func (c *Canvas) Enlarge(to []uint32, stride, scale int) {
	for y := range c.Height {
		top := y * scale * stride
		first := to[top : top+c.Width*scale]
		widen(first, c.Pix[y*c.Width:(y+1)*c.Width], scale)
		for again := 1; again < scale; again++ {
			copy(to[top+again*stride:], first)
		}
	}
}

func widen(to, from []uint32, scale int) {
	if scale == 4 {
		for x, p := range from {
			*(*[4]uint32)(to[4*x:]) = [4]uint32{p, p, p, p}
		}
		return
	}
	for x, p := range from {
		fillRow(to[x*scale:(x+1)*scale], p)
	}
}

func fillRow(row []uint32, p uint32) {
	for x := range row {
		row[x] = p
	}
}
