package raster

import (
	"encoding/binary"
	"image"
	"image/color"
	"math"

	"tallow/core/scene"
)

// draw draws all but the text of list where it falls in a region and within clip, a logical pixel to a pixel.
func (pic *Picture) draw(list scene.List, where *region, clip image.Rectangle) {
	for i := range list {
		op := &list[i]
		if op.Color.A == 0 || op.Kind == scene.KindImage && !drawable(op) {
			continue
		}
		box := boxOf(op, 1)
		where.within(box.Intersect(clip), func(part image.Rectangle) {
			switch {
			case op.Kind == scene.KindFill:
				pic.fill(part, op.Color)
			case op.Kind == scene.KindTint:
				pic.tint(part, op.Color, list[i+1:])
			case op.Kind == scene.KindShade:
				pic.shade(op, box, part)
			case op.Kind != scene.KindImage:
			case op.Color == scene.White && box.Size() == op.Source.Size():
				pic.blit(op.Image, op.Source.Min.Add(part.Min.Sub(box.Min)), part)
			default:
				pic.stretch(op, box, part)
			}
		})
	}
}

// drawable reports whether an image op names pixels that its image has.
func drawable(op *scene.Op) bool {
	return op.Image != nil && !op.Source.Empty() && op.Source.In(op.Image.Rect)
}

// boxOf returns the pixels that op covers when a logical pixel is scale wide.
// Each edge is rounded by itself, so boxes that touch leave no gap.
func boxOf(op *scene.Op, scale float32) image.Rectangle {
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

func (pic *Picture) fill(area image.Rectangle, with color.NRGBA) {
	source := pack(with.R, with.G, with.B, with.A)
	if with.A == 255 {
		pic.set(area, source)
		return
	}
	for y := area.Min.Y; y < area.Max.Y; y++ {
		veil(pic.row(area, y), source)
	}
}

// thresholds is an ordered dither around one half; its spread sets the width of a shade's border.
var thresholds = [2][2]int{{98, 138}, {158, 118}}

func (pic *Picture) shade(op *scene.Op, box, area image.Rectangle) {
	source := pack(op.Color.R, op.Color.G, op.Color.B, op.Color.A)
	// Distances are in half pixels, to reach the middle of each.
	width, height := 2*box.Dx(), 2*box.Dy()
	for y := area.Min.Y; y < area.Max.Y; y++ {
		down := 2*(y-box.Min.Y) + 1
		left := (int(op.Corners[0])*(height-down) + int(op.Corners[2])*down) / height
		right := (int(op.Corners[1])*(height-down) + int(op.Corners[3])*down) / height
		row := pic.row(area, y)
		for x := range row {
			column := area.Min.X + x - box.Min.X
			if left*width+(right-left)*(2*column+1) > thresholds[(y-box.Min.Y)&1][column&1]*width {
				row[x] = over(source, row[x])
			}
		}
	}
}

func (pic *Picture) blit(img *image.NRGBA, from image.Point, area image.Rectangle) {
	for y := area.Min.Y; y < area.Max.Y; y++ {
		pix := img.Pix[img.PixOffset(from.X, from.Y+y-area.Min.Y):]
		row := pic.row(area, y)
		for x := range row {
			if p := binary.LittleEndian.Uint32(pix[4*x:]); p >= black {
				row[x] = swapRedAndBlue(p)
			} else if p>>24 != 0 {
				row[x] = over(swapRedAndBlue(p), row[x])
			}
		}
	}
}

// stretch tints the source pixel nearest to the middle of each pixel of box.
func (pic *Picture) stretch(op *scene.Op, box, area image.Rectangle) {
	source, tint := op.Source, op.Color
	for y := area.Min.Y; y < area.Max.Y; y++ {
		sourceY := source.Min.Y + (2*(y-box.Min.Y)+1)*source.Dy()/(2*box.Dy())
		pix := op.Image.Pix[op.Image.PixOffset(source.Min.X, sourceY):]
		row := pic.row(area, y)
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

func fillRow(row []uint32, p uint32) {
	for x := range row {
		row[x] = p
	}
}
