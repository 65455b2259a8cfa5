package text

import (
	"image"
	"image/color"
	"image/draw"
	"math"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"

	"tallow/core/scene"
)

const (
	// maxSide bounds a drawn text, in pixels, to what every graphics card takes as a texture.
	maxSide = 4096
	// Widths in ems.
	outlineWidth   = 0.1
	thickenedWidth = 0.035
	// An italic leans this far for each unit of height.
	lean = 0.2
	// The widest outline, in pixels: the cost grows with its square.
	maxOutline = 8
)

// Draw returns text in the given colour, with scale pixels to a logical one, or nil if nothing shows.
// The image's bounds are relative to the top left corner of the measured box, and may reach outside it.
func (s *Setter) Draw(fonts []*scene.Font, text scene.Text, fill color.NRGBA, scale float32) *image.NRGBA {
	em := text.Size * scale
	if !(em > 0) || em > maxSide {
		return nil
	}
	var radius float64
	if text.Outline.A > 0 {
		radius = min(max(float64(em)*outlineWidth, 1), maxOutline)
	}
	shapes, ink := s.place(s.layout(fonts, text), text, em)
	if ink.Empty() {
		return nil
	}
	mask := &mask{Alpha: image.NewAlpha(ink.Inset(-int(math.Ceil(radius))))}
	if text.Spans != "" {
		mask.colors = make([]color.NRGBA, len(mask.Pix))
	}
	for _, shape := range shapes {
		s.rasterize(mask, shape)
	}
	return colorize(mask, dilate(mask, radius, text.Pixel), fill, text.Outline)
}

// A mask is how much of each pixel the letters cover.
type mask struct {
	*image.Alpha
	// colors, if the text has spans, has the colour of the glyph that covers each pixel most.
	colors []color.NRGBA
}

// A shape is a glyph's outline at its place, in pixels.
type shape struct {
	segments    []opentype.Segment
	x, y, scale float32
	lean        float32
	color       color.NRGBA
	bounds      image.Rectangle
}

func (s shape) at(p opentype.SegmentPoint) (x, y float32) {
	return s.x + (p.X+p.Y*s.lean)*s.scale, s.y - p.Y*s.scale
}

func (s *Setter) place(l *layout, text scene.Text, em float32) (shapes []shape, ink image.Rectangle) {
	const margin = 64
	page := image.Rect(0, 0, maxSide, maxSide).Sub(image.Pt(margin, margin)).Inset(maxOutline)
	add := func(s shape) {
		for _, segment := range s.segments {
			for _, p := range segment.ArgsSlice() {
				x, y := s.at(p)
				corner := image.Pt(int(math.Floor(float64(x))), int(math.Floor(float64(y))))
				s.bounds = s.bounds.Union(image.Rectangle{Min: corner, Max: corner.Add(image.Pt(1, 1))})
			}
		}
		if s.bounds.Overlaps(page) && max(s.bounds.Dx(), s.bounds.Dy()) <= maxSide {
			shapes = append(shapes, s)
			ink = ink.Union(s.bounds.Intersect(page))
		}
	}
	for _, line := range l.lines {
		var indent float32
		if text.Align == scene.AlignCenter {
			indent = (l.width - line.width) / 2
		} else if (text.Align == scene.AlignEnd) != line.rightToLeft {
			indent = l.width - line.width
		}
		// A baseline on a whole pixel keeps horizontal strokes crisp.
		baseline := float32(math.Round(float64(line.baseline * em)))
		if indent *= em; text.Pixel {
			indent = float32(math.Round(float64(indent)))
		}
		for _, g := range line.glyphs {
			if g.offset >= len(text.String)-text.Hidden {
				continue
			}
			letter := shape{segments: s.outline(g), x: indent + g.x*em, y: baseline + g.y*em, scale: em / float32(g.face.Upem()), color: g.color}
			if g.slant {
				letter.lean, letter.x = lean, letter.x-lean*em/4 // It turns about the middle of a small letter.
			}
			add(letter)
			if g.thicken {
				letter.x += thickenedWidth * em
				add(letter)
			}
		}
	}
	return shapes, ink
}

type outlineKey struct {
	face *font.Face
	id   font.GID
}

// outline returns the contours of g; a damaged glyph has none.
func (s *Setter) outline(g glyph) []opentype.Segment {
	defer func() { _ = recover() }()
	key := outlineKey{g.face, g.id}
	if _, known := s.outlines[key]; !known && g.id != font.EmptyGlyph {
		if len(s.outlines) == mostOutlines {
			clear(s.outlines)
		}
		data, _ := g.face.GlyphDataOutline(g.id)
		s.outlines[key] = data.Segments
	}
	return s.outlines[key]
}

func (s *Setter) rasterize(mask *mask, shape shape) {
	r := &s.rasterizer
	r.Reset(shape.bounds.Dx(), shape.bounds.Dy())
	shape.x -= float32(shape.bounds.Min.X)
	shape.y -= float32(shape.bounds.Min.Y)
	for _, segment := range shape.segments {
		ax, ay := shape.at(segment.Args[0])
		bx, by := shape.at(segment.Args[1])
		cx, cy := shape.at(segment.Args[2])
		switch segment.Op {
		case opentype.SegmentOpMoveTo:
			r.ClosePath()
			r.MoveTo(ax, ay)
		case opentype.SegmentOpLineTo:
			r.LineTo(ax, ay)
		case opentype.SegmentOpQuadTo:
			r.QuadTo(ax, ay, bx, by)
		case opentype.SegmentOpCubeTo:
			r.CubeTo(ax, ay, bx, by, cx, cy)
		}
	}
	r.ClosePath()
	coverage := image.NewAlpha(r.Bounds())
	r.DrawOp = draw.Src
	r.Draw(coverage, coverage.Rect, image.Opaque, image.Point{})

	// Coverage is added, not blended, so that joined letters show no seam.
	area := shape.bounds.Intersect(mask.Rect)
	for y := area.Min.Y; y < area.Max.Y; y++ {
		from := coverage.Pix[coverage.PixOffset(area.Min.X-shape.bounds.Min.X, y-shape.bounds.Min.Y):]
		start := mask.PixOffset(area.Min.X, y)
		to := mask.Pix[start:]
		for x := range area.Dx() {
			if mask.colors != nil && from[x] > to[x] {
				mask.colors[start+x] = shape.color
			}
			to[x] = uint8(min(int(to[x])+int(from[x]), 255))
		}
	}
}

// dilate spreads the mask's coverage by a soft-edged disc, or by a square. The mask must have that much empty margin.
func dilate(mask *mask, radius float64, square bool) []uint8 {
	if radius == 0 {
		return mask.Pix // There is no outline to colour.
	}
	spread := make([]uint8, len(mask.Pix))
	type tap struct{ offset, weight int }
	var disc []tap
	reach := int(math.Ceil(radius))
	for dy := -reach; dy <= reach; dy++ {
		for dx := -reach; dx <= reach; dx++ {
			distance := math.Hypot(float64(dx), float64(dy))
			if square {
				distance = float64(max(dx, -dx, dy, -dy))
			}
			if weight := min(radius+1-distance, 1); weight > 0 {
				disc = append(disc, tap{dy*mask.Stride + dx, int(weight * 256)})
			}
		}
	}
	for at, coverage := range mask.Pix {
		// A pixel well inside a letter reaches no further than those around it.
		if coverage == 0 || mask.Pix[at-1]&mask.Pix[at+1]&mask.Pix[at-mask.Stride]&mask.Pix[at+mask.Stride] == 255 {
			spread[at] = max(spread[at], coverage)
			continue
		}
		for _, t := range disc {
			spread[at+t.offset] = max(spread[at+t.offset], uint8(int(coverage)*t.weight>>8))
		}
	}
	return spread
}

func colorize(mask *mask, spread []uint8, fill, edge color.NRGBA) *image.NRGBA {
	img := image.NewNRGBA(mask.Rect)
	for at, coverage := range mask.Pix {
		front := uint32(coverage) * uint32(fill.A) / 255
		back := uint32(spread[at]) * uint32(edge.A) * (255 - front) / (255 * 255)
		alpha := front + back
		if alpha == 0 {
			continue
		}
		fill := fill
		if mask.colors != nil && mask.colors[at].A != 0 {
			fill = mask.colors[at]
		}
		mix := func(f, e uint8) uint8 { return uint8((uint32(f)*front + uint32(e)*back) / alpha) }
		p := img.Pix[at*4 : at*4+4]
		p[0], p[1], p[2], p[3] = mix(fill.R, edge.R), mix(fill.G, edge.G), mix(fill.B, edge.B), uint8(alpha)
	}
	return img
}
