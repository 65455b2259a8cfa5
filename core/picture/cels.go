package picture

import (
	"fmt"
	"image"
	"image/draw"

	"tallow/core/scene"
)

// A Flip is any combination of the three mirrorings. The diagonal one is made first.
type Flip uint8

// The mirrorings.
const (
	// FlipDiagonal swaps x and y.
	FlipDiagonal Flip = 1 << iota
	// FlipY swaps top and bottom.
	FlipY
	// FlipX swaps left and right.
	FlipX
)

// Apply returns a flipped copy of source. What lies outside img is transparent.
func (f Flip) Apply(img *image.NRGBA, source image.Rectangle) *image.NRGBA {
	w, h := source.Dx(), source.Dy()
	if f&FlipDiagonal != 0 {
		w, h = h, w
	}
	out := image.NewNRGBA(image.Rect(0, 0, w, h))
	if !source.In(img.Rect) {
		padded := image.NewNRGBA(source)
		draw.Draw(padded, source, img, source.Min, draw.Src)
		img = padded
	}
	// first is where in img the copy's first pixel is, and the steps lead to its neighbours.
	first, across, down := img.PixOffset(source.Min.X, source.Min.Y), 4, img.Stride
	if f&FlipDiagonal != 0 {
		across, down = down, across
	}
	if f&FlipX != 0 {
		first, across = first+(w-1)*across, -across
	}
	if f&FlipY != 0 {
		first, down = first+(h-1)*down, -down
	}
	for y := range h {
		for x := range w {
			*(*[4]byte)(out.Pix[y*out.Stride+4*x:]) = [4]byte(img.Pix[first+y*down+x*across:])
		}
	}
	return out
}

// Mirror returns cel with left and right swapped, on an image of its own.
func Mirror(cel scene.Cel) scene.Cel {
	img := FlipX.Apply(cel.Image, cel.Source)
	return scene.Cel{Image: img, Source: img.Rect, Ticks: cel.Ticks}
}

// Enlarge returns cel with each pixel factor times as wide and tall, on an image of its own.
func Enlarge(cel scene.Cel, factor int) scene.Cel {
	img := image.NewNRGBA(image.Rectangle{Max: cel.Source.Size().Mul(factor)})
	for y := range img.Rect.Dy() {
		row := img.Pix[y*img.Stride:][:img.Stride]
		if y%factor > 0 {
			copy(row, img.Pix[(y-1)*img.Stride:])
			continue
		}
		for x := range img.Rect.Dx() {
			img.SetNRGBA(x, y, cel.Image.NRGBAAt(cel.Source.Min.X+x/factor, cel.Source.Min.Y+y/factor))
		}
	}
	return scene.Cel{Image: img, Source: img.Rect, Ticks: cel.Ticks}
}

// A Grid lays out a sheet, in pixels: Margin lies before the first cel, Spacing between cels.
type Grid struct {
	Width, Height, Margin, Spacing int
}

// Cut returns the whole cels of a sheet, row by row, each lasting a tenth of a second.
func Cut(sheet *image.NRGBA, grid Grid) ([]scene.Cel, error) {
	columns, rows, err := grid.Fit(sheet.Rect.Size())
	if err != nil {
		return nil, err
	}
	if columns*rows > MaxFrames {
		return nil, fmt.Errorf("the sheet has %d frames of %dx%d; the limit is %d", columns*rows, grid.Width, grid.Height, MaxFrames)
	}
	cels := make([]scene.Cel, columns*rows)
	for i := range cels {
		cels[i] = scene.Cel{Image: sheet, Source: grid.Cell(i%columns, i/columns).Add(sheet.Rect.Min), Ticks: defaultTicks}
	}
	return cels, nil
}

// Fit returns how many whole cels fit across and down a sheet. It is an error if none does.
func (g Grid) Fit(sheet image.Point) (columns, rows int, err error) {
	if g.Width < 1 || g.Height < 1 || g.Margin < 0 || g.Spacing < 0 || max(g.Margin, g.Spacing) > MaxSide {
		return 0, 0, fmt.Errorf("%dx%d with margin %d and spacing %d is not a grid", g.Width, g.Height, g.Margin, g.Spacing)
	}
	if g.Width > sheet.X-g.Margin || g.Height > sheet.Y-g.Margin {
		return 0, 0, fmt.Errorf("the picture is %dx%d, too small for a grid of %dx%d", sheet.X, sheet.Y, g.Width, g.Height)
	}
	return (sheet.X - g.Margin + g.Spacing) / (g.Width + g.Spacing), (sheet.Y - g.Margin + g.Spacing) / (g.Height + g.Spacing), nil
}

// Cell returns the box of a cel, counting from 0.
func (g Grid) Cell(column, row int) image.Rectangle {
	x, y := g.Margin+column*(g.Width+g.Spacing), g.Margin+row*(g.Height+g.Spacing)
	return image.Rect(x, y, x+g.Width, y+g.Height)
}

const (
	defaultMilliseconds = 100
	defaultTicks        = defaultMilliseconds * scene.TicksPerSecond / 1000
)

// A frameClock carries rounding over from frame to frame, so that a loop keeps its length.
type frameClock struct{ milliseconds, elapsed int }

func (c *frameClock) ticks(milliseconds int) int {
	c.milliseconds += milliseconds
	ticks := max(1, (c.milliseconds*scene.TicksPerSecond+500)/1000-c.elapsed)
	c.elapsed += ticks
	return ticks
}
