package text

import (
	"slices"

	"github.com/go-text/typesetting/bidi"
	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
	"github.com/go-text/typesetting/shaping"
	"golang.org/x/image/vector"

	"tallow/core/scene"
	"tallow/render/text/internal/pixelfont"
)

const (
	maxFamilies = 4
	// A generation of the layout cache ends at this many glyphs, a layout counting for at least layoutCost.
	generationGlyphs = 20_000
	layoutCost       = 16
	mostOutlines     = 256
)

// A Setter lays out and draws text. It implements scene.Measurer, and is for one goroutine at a time.
type Setter struct {
	families []*family
	// The built-in faces, regular and bold, are made when first needed.
	builtIn [builtInKinds][2]*font.Face

	// Layouts used lately are in recent; when it is full it becomes older, and what was older is dropped.
	recent, older map[layoutKey]*layout
	recentGlyphs  int
	outlines      map[outlineKey][]opentype.Segment

	shaper     shaping.HarfbuzzShaper
	segmenter  shaping.Segmenter
	wrapper    shaping.LineWrapper
	bidi       bidi.Paragraph
	rasterizer vector.Rasterizer
}

type layoutKey struct {
	family      *family
	text        string
	wrap        float32 // in ems
	bold, pixel bool
	language    string
	spans       scene.Spans
}

// New returns a Setter with empty caches.
func New() *Setter {
	return &Setter{recent: map[layoutKey]*layout{}, outlines: map[outlineKey][]opentype.Segment{}}
}

// Measure returns the box that text fills, in logical pixels. Its outline lies outside that box.
func (s *Setter) Measure(fonts []*scene.Font, text scene.Text) (w, h float32) {
	if !(text.Size > 0) {
		return 0, 0
	}
	l := s.layout(fonts, text)
	return l.width * text.Size, l.height * text.Size
}

func (s *Setter) layout(fonts []*scene.Font, text scene.Text) *layout {
	key := layoutKey{
		family: s.family(fonts, regionOf(text.Language)), text: text.String,
		bold: text.Bold, pixel: text.Pixel, language: text.Language, spans: text.Spans,
	}
	if wrap := text.Wrap / text.Size; wrap > 0 {
		key.wrap = wrap
	}
	if l := s.recent[key]; l != nil {
		return l
	}
	l := s.older[key]
	if l == nil {
		l = s.shape(key)
	}
	if s.recentGlyphs >= generationGlyphs {
		s.older, s.recent, s.recentGlyphs = s.recent, map[layoutKey]*layout{}, 0
	}
	s.recent[key] = l
	s.recentGlyphs += layoutCost + len(text.String)
	return l
}

func (s *Setter) family(files []*scene.Font, region string) *family {
	at := slices.IndexFunc(s.families, func(f *family) bool { return f.region == region && f.holds(files) })
	if at < 0 {
		if len(s.families) == maxFamilies {
			// Layouts, outlines and the shaper all keep fonts alive.
			s.families, s.older, s.shaper = nil, nil, shaping.HarfbuzzShaper{}
			clear(s.recent)
			clear(s.outlines)
		}
		at = len(s.families)
		s.families = append(s.families, newFamily(files, region))
	}
	f := s.families[at]
	f.files = append(f.files[:0], files...)
	return f
}

// fallback returns the faces for some characters. It leaves out a built-in one that they do not need, which is slow to make.
func (s *Setter) fallback(f *family, bold, pixel bool, characters []rune) fallback {
	faces, weight := fallback(slices.Clone(f.regular)), 0
	if bold {
		faces, weight = slices.Clone(f.bold), 1
	}
	add := func(kind int) {
		if !slices.ContainsFunc(characters, faces.lacks) {
			return
		}
		if s.builtIn[kind][weight] == nil {
			s.builtIn[kind][weight] = font.NewFace(builtInFonts[kind][weight]())
		}
		faces = append(faces, s.builtIn[kind][weight])
	}
	if pixel && slices.ContainsFunc(characters, func(r rune) bool { return !pixelfont.Plain(r) }) {
		add(pixelFont)
	} else if pixel {
		add(plainPixelFont)
	}
	add(smoothFont)
	return faces
}
