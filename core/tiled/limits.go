package tiled

import (
	"fmt"
	"image"

	"tallow/core/grid"
	"tallow/core/picture"
)

const (
	// maxSide limits a map and each of its layers, in tiles.
	maxSide = grid.MaxSide
	// maxCells limits all tile layers together.
	maxCells   = 16 << 20
	maxLayers  = 1024
	maxObjects = 1 << 16
	// maxTileSide limits the map's grid, in pixels.
	maxTileSide = 1024
	// maxPixels limits a map's images together, with their flipped and rotated copies.
	maxPixels = 4 * picture.MaxPixels
	// maxLazyLayers limits the images that maxPixels does not count, since they are not read.
	maxLazyLayers = 8
	// maxPoints limits the corners of all shapes together.
	maxPoints = 4 << 20
	// maxTracing limits the steps taken to find the cells under collision shapes.
	maxTracing = 64 << 20
	// maxFramePixels limits the picture of a whole map.
	maxFramePixels = 2 * picture.MaxPixels
	// maxFrameStamps and maxFramePaint limit the tiles in that picture, and their pixels together.
	maxFrameStamps = 1 << 21
	maxFramePaint  = 1 << 31
	// maxOverlap limits the tiles, of all layers, that are large enough to reach any one cell.
	maxOverlap = 1 << 16
)

func checkArea(what string, size image.Point) error {
	if size.X < 0 || size.Y < 0 || size.X > maxSide || size.Y > maxSide {
		return fmt.Errorf("%s is %dx%d tiles; the limit is %d a side", what, size.X, size.Y, maxSide)
	}
	return nil
}

func checkFrame(width, height int) error {
	if width > picture.MaxSide || height > picture.MaxSide || width*height > maxFramePixels {
		return fmt.Errorf("a picture of the whole map would be %dx%d pixels; the limits are %d a side and %d in all",
			width, height, picture.MaxSide, maxFramePixels)
	}
	return nil
}

// An effort is what it takes to draw layers whole.
type effort struct{ stamps, pixels float64 }

func (e *effort) add(copies int, size image.Point) {
	e.stamps += float64(copies)
	e.pixels += float64(copies) * float64(size.X) * float64(size.Y)
}

func (e *effort) check() error {
	if e.stamps > maxFrameStamps || e.pixels > maxFramePaint {
		return fmt.Errorf("a picture of the whole map would take %.0f tiles of %.0f pixels in all; the limits are %d and %d",
			e.stamps, e.pixels, maxFrameStamps, int64(maxFramePaint))
	}
	return nil
}

// A gallery counts the distinct images that a map or a tileset holds.
type gallery struct {
	images map[*image.NRGBA]bool
	pixels int
}

func (g *gallery) add(img *image.NRGBA) error {
	if g.images[img] {
		return nil
	}
	if g.images == nil {
		g.images = map[*image.NRGBA]bool{}
	}
	g.images[img] = true
	return g.reserve(img.Rect.Size())
}

// reserve counts an image that is about to be made.
func (g *gallery) reserve(size image.Point) error {
	const smallest = 64 // what an image costs besides its pixels
	if g.pixels += max(size.X*size.Y, smallest); g.pixels > maxPixels {
		return fmt.Errorf("the images, with their flipped and rotated copies, pass the limit of %d pixels in all", maxPixels)
	}
	return nil
}
