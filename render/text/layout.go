package text

import (
	"math"
	"slices"
	"strings"
	"unicode"

	"github.com/go-text/typesetting/bidi"
	"github.com/go-text/typesetting/di"
	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/shaping"
	"golang.org/x/image/math/fixed"
	class "golang.org/x/text/unicode/bidi"
)

const (
	// maxRunes is the most of one text that is set; the rest becomes an ellipsis.
	maxRunes = 4096

	referenceSize = 64
	unitsPerEm    = referenceSize * 64

	// Some fonts reserve twice their size for rare stacked marks; lines are kept within these bounds, in ems.
	minAscent, maxAscent   = 0.95, 1.1
	minDescent, maxDescent = 0.25, 0.45
)

// A layout is shaped and wrapped text. All lengths are in ems.
type layout struct {
	lines         []line
	width, height float32
}

type line struct {
	glyphs          []glyph
	width, baseline float32
	rightToLeft     bool
}

type glyph struct {
	face *font.Face
	id   font.GID
	x, y float32
	// thicken asks for a bold look from a font that has none.
	thicken bool
}

func (s *Setter) shape(key layoutKey) (result *layout) {
	faces := s.fallback(key.family, key.bold)
	if len(faces.faces) > 0 {
		// A damaged table may only show when a character needs it.
		defer func() {
			if recover() != nil {
				s.shaper = shaping.HarfbuzzShaper{}
				key.family = &family{}
				result = s.shape(key)
			}
		}()
	}
	l := &layout{}
	for paragraph := range strings.SplitSeq(printable(key.text), "\n") {
		s.addParagraph(l, []rune(paragraph), faces, key)
	}
	return l
}

// printable shortens text to maxRunes and deals with the control characters, which fonts draw as boxes.
func printable(text string) string {
	count := 0
	for at := range text {
		if count++; count > maxRunes {
			text = text[:at] + "…"
			break
		}
	}
	return strings.Map(func(r rune) rune {
		switch {
		case r == '\n' || r == '\u2028' || r == '\u2029':
			return '\n'
		case r == '\t':
			return ' '
		case unicode.IsControl(r):
			return -1
		}
		return r
	}, text)
}

func (s *Setter) addParagraph(l *layout, runes []rune, faces fallback, key layoutKey) {
	if len(runes) == 0 {
		l.height += minAscent + minDescent
		return
	}
	direction, base := di.DirectionLTR, bidi.LeftToRight
	if startsRightToLeft(runes) {
		direction, base = di.DirectionRTL, bidi.RightToLeft
	}
	whole := shaping.Input{Text: runes, RunEnd: len(runes), Direction: direction, Size: fixed.I(referenceSize)}
	var runs []shaping.Output
	for _, input := range s.segmenter.Split(whole, faces) {
		runs = append(runs, s.shaper.Shape(input))
	}
	width := fixed.Int26_6(math.MaxInt32 / 2)
	if units := key.wrap * unitsPerEm; units > 0 && units < float32(width) {
		// Rounding up lets a text fit the width that it was measured to have.
		width = fixed.Int26_6(units + 1)
	}
	levels := s.levels(runes, base)
	config := shaping.WrapConfig{Direction: direction}
	lines, _ := s.wrapper.WrapParagraphF(config, width, runes, shaping.NewSliceIterator(runs))
	for _, runs := range lines {
		reorder(runs, levels)
		l.addLine(runs, base == bidi.RightToLeft, func(face *font.Face) bool { return key.bold && face != faces.builtIn })
	}
}

func startsRightToLeft(runes []rune) bool {
	for _, r := range runes {
		properties, _ := class.LookupRune(r)
		if c := properties.Class(); c == class.L || c == class.R || c == class.AL {
			return c != class.L
		}
	}
	return false
}

// levels returns the bidirectional embedding level of each rune.
func (s *Setter) levels(runes []rune, base bidi.Direction) []bidi.Level {
	levels := make([]bidi.Level, len(runes))
	runs := s.bidi.Segment(runes, base)
	for i := range runs.NumRuns() {
		run := runs.Run(i)
		for at := run.Start; at < run.End; at++ {
			levels[at] = run.Level
		}
	}
	return levels
}

// reorder puts a line's runs in order from left to right (rule L2 of Unicode's bidirectional algorithm).
// The wrapper's own order knows only two levels, which misplaces a number inside Arabic inside English.
func reorder(runs shaping.Line, levels []bidi.Level) {
	for level := slices.Max(levels); level > 0; level-- {
		for start := 0; start < len(runs); start++ {
			end := start
			for end < len(runs) && levels[runs[end].Runes.Offset] >= level {
				end++
			}
			slices.Reverse(runs[start:end])
			start = end
		}
	}
}

func (l *layout) addLine(runs shaping.Line, rightToLeft bool, thicken func(*font.Face) bool) {
	ems := func(units fixed.Int26_6) float32 { return float32(units) / unitsPerEm }
	added := line{rightToLeft: rightToLeft}
	ascent, descent := float32(minAscent), float32(minDescent)
	var pen fixed.Int26_6
	for _, run := range runs {
		ascent = max(ascent, min(ems(run.LineBounds.Ascent), maxAscent))
		descent = max(descent, min(-ems(run.LineBounds.Descent), maxDescent))
		for _, g := range run.Glyphs {
			added.glyphs = append(added.glyphs, glyph{
				face: run.Face, id: g.GlyphID, x: ems(pen + g.XOffset), y: -ems(g.YOffset), thicken: thicken(run.Face),
			})
			pen += g.Advance
		}
	}
	added.width, added.baseline = ems(pen), l.height+ascent
	l.lines = append(l.lines, added)
	l.width = max(l.width, added.width)
	l.height += ascent + descent
}
