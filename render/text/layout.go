package text

import (
	"image/color"
	"math"
	"slices"
	"unicode"

	"github.com/go-text/typesetting/bidi"
	"github.com/go-text/typesetting/di"
	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/language"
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
	// offset is the first byte of the text that it stands for.
	offset int
	// thicken and slant ask for a bold and an italic look from a font that has none.
	thicken, slant bool
	// color is transparent for the text's own.
	color color.NRGBA
}

// A paragraph is text with no line ends in it.
type paragraph struct {
	runes []rune
	// offsets has each rune's place in the whole text.
	offsets []int
}

func (p *paragraph) add(r rune, offset int) {
	p.runes, p.offsets = append(p.runes, r), append(p.offsets, offset)
}

func (s *Setter) shape(key layoutKey) (result *layout) {
	if len(key.family.regular) > 0 {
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
	for _, p := range paragraphs(key.text) {
		s.addParagraph(l, p.withSyllableBreaks(key.wrap), key)
	}
	return l
}

// paragraphs shortens text to maxRunes and deals with the control characters, which fonts draw as boxes.
func paragraphs(text string) []paragraph {
	all, count := []paragraph{{}}, 0
	for offset, r := range text {
		last := &all[len(all)-1]
		switch count++; {
		case count > maxRunes:
			last.add('…', offset)
			return all
		case r == '\n' || r == '\u2028' || r == '\u2029':
			all = append(all, paragraph{})
		case r == '\t':
			last.add(' ', offset)
		case !unicode.IsControl(r):
			last.add(r, offset)
		}
	}
	return all
}

// runs shapes a paragraph in pieces of one direction, script and face.
func (s *Setter) runs(p paragraph, direction di.Direction, key layoutKey) (runs []shaping.Output) {
	faces := s.fallback(key.family, key.bold, key.pixel, p.runes)
	whole := shaping.Input{
		Text: p.runes, RunEnd: len(p.runes), Direction: direction, Size: fixed.I(referenceSize), Language: shapingLanguage(key.language),
	}
	for _, input := range s.segmenter.Split(whole, faces) {
		if key.family.region != "" && input.Script == language.Han {
			input.Language = whole.Language // The segmenter does not know every region.
		}
		// Only a built-in font is changed for a bold span: none of its letters join.
		which := slices.Index(faces, input.Face)
		if key.spans == "" || key.bold || which < len(key.family.regular) {
			runs = append(runs, s.shaper.Shape(input))
			continue
		}
		bold := func(i int) bool { return key.spans.At(p.offsets[i]).Bold }
		for end := input.RunEnd; input.RunStart < end; input.RunStart = input.RunEnd {
			for input.RunEnd = input.RunStart + 1; input.RunEnd < end && bold(input.RunEnd) == bold(input.RunStart); {
				input.RunEnd++
			}
			weighted := s.fallback(key.family, bold(input.RunStart), key.pixel, p.runes)
			input.Face = weighted[min(which, len(weighted)-1)]
			runs = append(runs, s.shaper.Shape(input))
		}
	}
	return runs
}

func (s *Setter) addParagraph(l *layout, p paragraph, key layoutKey) {
	if len(p.runes) == 0 {
		l.height += minAscent + minDescent
		return
	}
	direction, base := di.DirectionLTR, bidi.LeftToRight
	if startsRightToLeft(p.runes) {
		direction, base = di.DirectionRTL, bidi.RightToLeft
	}
	width := fixed.Int26_6(math.MaxInt32 / 2)
	if units := key.wrap * unitsPerEm; units > 0 && units < float32(width) {
		// Rounding up lets a text fit the width that it was measured to have.
		width = fixed.Int26_6(units + 1)
	}
	levels := s.levels(p.runes, base)
	config := shaping.WrapConfig{Direction: direction}
	lines, _ := s.wrapper.WrapParagraphF(config, width, p.runes, shaping.NewSliceIterator(s.runs(p, direction, key)))
	for _, runs := range lines {
		reorder(runs, levels)
		l.addLine(runs, base == bidi.RightToLeft, func(g *glyph, index int) {
			g.offset = p.offsets[index]
			style := key.spans.At(g.offset)
			g.slant, g.color = style.Italic, style.Color
			g.thicken = (key.bold || style.Bold) && slices.Contains(key.family.regular, g.face)
		})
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

// addLine has style finish each glyph, given the index of its first rune.
func (l *layout) addLine(runs shaping.Line, rightToLeft bool, style func(g *glyph, index int)) {
	ems := func(units fixed.Int26_6) float32 { return float32(units) / unitsPerEm }
	added := line{rightToLeft: rightToLeft}
	ascent, descent := float32(minAscent), float32(minDescent)
	var pen fixed.Int26_6
	for _, run := range runs {
		ascent = max(ascent, min(ems(run.LineBounds.Ascent), maxAscent))
		descent = max(descent, min(-ems(run.LineBounds.Descent), maxDescent))
		for _, g := range run.Glyphs {
			added.glyphs = append(added.glyphs, glyph{face: run.Face, id: g.GlyphID, x: ems(pen + g.XOffset), y: -ems(g.YOffset)})
			style(&added.glyphs[len(added.glyphs)-1], g.TextIndex())
			pen += g.Advance
		}
	}
	added.width, added.baseline = ems(pen), l.height+ascent
	l.lines = append(l.lines, added)
	l.width = max(l.width, added.width)
	l.height += ascent + descent
}
