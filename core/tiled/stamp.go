package tiled

import (
	"fmt"
	"image"
	"image/color"

	"tallow/core/picture"
	"tallow/core/scene"
)

// A stamp is a tile ready to draw: flipped, sized and placed.
type stamp struct {
	cels []cel
	// loop is the length of the animation in milliseconds.
	loop int
	// box is relative to the top left of the cell, or for an object, of the layer.
	box image.Rectangle
}

type cel struct {
	image  *image.NRGBA
	source image.Rectangle
	// until is when in the loop the next cel takes over.
	until int
}

// A pen draws one layer. Its view is in the layer's own pixels.
type pen struct {
	list *scene.List
	view image.Rectangle
	tick int
	tint color.NRGBA
}

func (p pen) stamp(s *stamp, at image.Point) {
	box := s.box.Add(at)
	if !box.Overlaps(p.view) {
		return
	}
	cels := s.cels
	if s.loop > 0 {
		for now := p.tick * 1000 / scene.TicksPerSecond % s.loop; cels[0].until <= now; {
			cels = cels[1:]
		}
	}
	box = box.Sub(p.view.Min)
	*p.list = append(*p.list, scene.Op{
		Kind: scene.KindImage, Image: cels[0].image, Source: cels[0].source, Color: p.tint,
		X: float32(box.Min.X), Y: float32(box.Min.Y), W: float32(box.Dx()), H: float32(box.Dy()),
	})
}

// A tileUse is what a global tile id stands for.
type tileUse struct {
	*tile
	set  *tileset
	flip picture.Flip
}

// A fitting places a flipped tile.
type fitting struct {
	corner, size point
	// place takes a point of the tile's own image there.
	place func(point) point
}

// fit scales the tile to size, with its bottom left corner at foot.
func (u tileUse) fit(foot, size point) fitting {
	own := pointAt(u.source.Size())
	scale := size.over(own)
	if u.set.keepAspect {
		scale = point{min(scale.x, scale.y), min(scale.x, scale.y)}
	}
	full, drawn := size, own.times(scale)
	f := fitting{size: drawn}
	if u.flip&picture.FlipDiagonal != 0 {
		full, f.size = point{full.y, full.x}, point{drawn.y, drawn.x}
	}
	slack := full.minus(f.size).times(point{0.5, 0.5})
	f.corner = foot.minus(point{0, full.y}).plus(slack).plus(u.set.offset.times(scale))
	corner := f.corner
	f.place = func(p point) point { return p.times(scale).flipped(u.flip, drawn).plus(corner) }
	return f
}

func (f fitting) pixels() image.Rectangle {
	return image.Rectangle{Min: f.corner.round(), Max: f.corner.plus(f.size).round()}
}

type flippedPart struct {
	image  *image.NRGBA
	source image.Rectangle
	flip   picture.Flip
}

// cels returns the tile's animation, flipped. Display lists cannot flip, so the pixels are copied.
func (l *loader) cels(u tileUse) (stamp, error) {
	var s stamp
	frames := []*tile{u.tile}
	ends := []int{0}
	for _, frame := range u.frames {
		if l.needed = u.set.missingTiles[frame.id]; l.needed != nil {
			return s, l.needed
		}
		if t := u.set.tile(frame.id); t != nil {
			s.loop += frame.milliseconds
			frames, ends = append(frames, t), append(ends, s.loop)
		}
	}
	if len(frames) > 1 {
		frames, ends = frames[1:], ends[1:]
	}
	for i, t := range frames {
		if err := l.gallery.reserve(image.Point{}); err != nil {
			return s, err
		}
		c := cel{t.image, t.source, ends[i]}
		if key := (flippedPart{t.image, t.source, u.flip}); u.flip != 0 {
			if l.flipped[key] == nil {
				if err := l.gallery.reserve(t.source.Size()); err != nil {
					return s, err
				}
				l.flipped[key] = u.flip.Apply(t.image, t.source)
			}
			c.image, c.source = l.flipped[key], l.flipped[key].Rect
		}
		s.cels = append(s.cels, c)
	}
	return s, nil
}

// rotate turns a stamp, which fills f, about 0,0, by drawing its cels anew.
func (l *loader) rotate(s *stamp, f fitting, degrees float64) error {
	low, high := box(f.corner, f.size).mapped(func(p point) point { return p.rotated(degrees) }).bounds()
	s.box = image.Rectangle{Min: low.round(), Max: high.round()}
	if max(s.box.Dx(), s.box.Dy()) > picture.MaxSide {
		return fmt.Errorf("rotated, it is %dx%d pixels; the limit is %d a side", s.box.Dx(), s.box.Dy(), picture.MaxSide)
	}
	across, down := point{1, 0}.rotated(-degrees), point{0, 1}.rotated(-degrees)
	for i, c := range s.cels {
		if err := l.gallery.reserve(s.box.Size()); err != nil {
			return err
		}
		out := image.NewNRGBA(image.Rectangle{Max: s.box.Size()})
		scale := pointAt(c.source.Size()).over(f.size)
		for y := range out.Rect.Dy() {
			for x := range out.Rect.Dx() {
				p := low.plus(point{float64(x) + 0.5, float64(y) + 0.5})
				upright := across.times(point{p.x, p.x}).plus(down.times(point{p.y, p.y}))
				if from := upright.minus(f.corner).times(scale).floor().Add(c.source.Min); from.In(c.source) {
					out.SetNRGBA(x, y, c.image.NRGBAAt(from.X, from.Y))
				}
			}
		}
		s.cels[i].image, s.cels[i].source = out, out.Rect
	}
	return nil
}
