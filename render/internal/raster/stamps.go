package raster

import (
	"bytes"
	"image"
	"image/color"

	"tallow/core/scene"
	"tallow/render/text"
)

const (
	// A stamp goes when this many pictures have been painted without it,
	idlePaints = 120
	// or at once while all together hold more pixels than this.
	pixelBudget = 2 << 20
)

// A stamp is an overlay's text or image at the size at which it shows, so that drawing it is a plain blend.
type stamp struct {
	*Picture
	// corner is relative to the top left corner of the op.
	corner  image.Point
	painted int
}

type stampKey struct {
	text scene.Text
	// color is opaque, so that what fades in or out keeps its stamp.
	color color.NRGBA
	scale float32

	image         *image.NRGBA
	source, shown image.Rectangle
	size          image.Point
	smooth        bool
}

// stamps holds what recent overlays have drawn.
type stamps struct {
	setter *text.Setter
	held   map[stampKey]*stamp
	pixels int
	paints int
}

var blank = &stamp{Picture: &Picture{}}

func opaque(c color.NRGBA) color.NRGBA {
	c.A = 255
	return c
}

func (c *stamps) text(op *scene.Op, fonts []*scene.Font, scale float32) *stamp {
	key := stampKey{text: op.Text, color: opaque(op.Color), scale: scale}
	if s := c.use(key); s != nil {
		return s
	}
	if key.text != op.Text {
		return blank // A NaN size: it would never be found again.
	}
	img := c.setter.Draw(fonts, op.Text, key.color, scale)
	if img == nil {
		return c.add(key, &stamp{Picture: &Picture{}})
	}
	s := &stamp{Picture: NewPicture(img.Rect.Size()), corner: img.Rect.Min}
	s.blit(img, img.Rect.Min, s.Bounds())
	return c.add(key, s)
}

// image returns the image of op stretched over box; of a large one, only the part within area.
func (c *stamps) image(op *scene.Op, box, area image.Rectangle, smooth bool) *stamp {
	const large = 512
	shown := box
	if max(box.Dx(), box.Dy()) > large {
		shown = box.Intersect(area)
	}
	key := stampKey{
		image: op.Image, source: op.Source, color: opaque(op.Color), size: box.Size(), shown: shown.Sub(box.Min), smooth: smooth,
	}
	if s := c.use(key); s != nil {
		return s
	}
	size, alike := shown.Size(), rowsAlike(op.Image, op.Source)
	if alike {
		size.Y = min(size.Y, 1)
	}
	s := &stamp{Picture: NewPicture(size), corner: key.shown.Min}
	s.resample(&scene.Op{Image: op.Image, Source: op.Source, Color: key.color}, box.Sub(shown.Min), smooth)
	if alike { // One row stands for all, so the middle of a panel takes no room.
		s.Size, s.Stride = shown.Size(), 0
	}
	return c.add(key, s)
}

func rowsAlike(img *image.NRGBA, area image.Rectangle) bool {
	row := func(y int) []byte { return img.Pix[img.PixOffset(area.Min.X, y):][:4*area.Dx()] }
	for y := area.Min.Y + 1; y < area.Max.Y; y++ {
		if !bytes.Equal(row(y), row(area.Min.Y)) {
			return false
		}
	}
	return true
}

func (c *stamps) use(key stampKey) *stamp {
	s := c.held[key]
	if s != nil {
		s.painted = c.paints
	}
	return s
}

func (c *stamps) add(key stampKey, s *stamp) *stamp {
	s.painted, c.held[key] = c.paints, s
	c.pixels += len(s.Pix)
	return s
}

// evict ends a paint.
func (c *stamps) evict() {
	for key, s := range c.held {
		if idle := c.paints - s.painted; idle > idlePaints || idle > 0 && c.pixels > pixelBudget {
			c.pixels -= len(s.Pix)
			delete(c.held, key)
		}
	}
	c.paints++
}

func (c *stamps) dropAll() {
	clear(c.held)
	c.pixels = 0
}

// press blends area of the picture with s, whose own top left pixel goes at corner.
func (pic *Picture) press(s *stamp, corner image.Point, area image.Rectangle, opacity uint8) {
	for y := area.Min.Y; y < area.Max.Y; y++ {
		from := s.row(area.Sub(corner), y-corner.Y)
		row := pic.row(area, y)[:len(from)]
		for x, p := range from {
			if opacity != 255 {
				p = p&^black | uint32(times(uint8(p>>24), opacity))<<24
			}
			switch {
			case p>>24 == 0:
			case p >= black:
				row[x] = p
			case row[x] >= black:
				row[x] = overOpaque(p, row[x])
			default:
				row[x] = over(p, row[x])
			}
		}
	}
}
