// Package text shapes, wraps and draws text in any script, with font fallback.
//
//	setter := text.New()
//	w, h := setter.Measure(nil, scene.Text{String: "Hello", Size: 8})
//	img := setter.Draw(nil, scene.Text{String: "Hello", Size: 8}, scene.White, 4)
//
// Lines are laid out once, unhinted, at a reference size, so they break at the same words in every window.
package text

import (
	"bytes"
	"fmt"
	"slices"
	"sync"
	"unicode"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/gomedium"

	"tallow/core/diag"
	"tallow/core/scene"
	"tallow/render/text/internal/pixelfont"
)

// maxFontBytes is the size of the largest font file that is read.
const maxFontBytes = 64 << 20

// The kinds of built-in font.
const (
	smoothFont = iota
	pixelFont
	plainPixelFont
	builtInKinds
)

// builtInFonts has each kind, regular and bold.
var builtInFonts = [builtInKinds][2]func() *font.Font{
	smoothFont:     {builtIn(func() []byte { return gomedium.TTF }), builtIn(func() []byte { return gobold.TTF })},
	pixelFont:      {builtInPixels(false, false), builtInPixels(true, false)},
	plainPixelFont: {builtInPixels(false, true), builtInPixels(true, true)},
}

func builtInPixels(bold, plain bool) func() *font.Font {
	return builtIn(func() []byte { return pixelfont.Make(bold, plain) })
}

func builtIn(data func() []byte) func() *font.Font {
	return sync.OnceValue(func() *font.Font {
		face, err := font.ParseTTF(bytes.NewReader(data()))
		if err != nil {
			panic(fmt.Sprintf("built-in font: %v", err))
		}
		return face.Font
	})
}

// Check returns a *diag.Diagnostic if f cannot be used. Such a font is passed over when text is set.
func Check(f *scene.Font) error {
	_, err := parse(f, "")
	return err
}

// parse reads a font, or of a collection the one that suits a region.
func parse(f *scene.Font, region string) (parsed *font.Font, err error) {
	refuse := func(format string, args ...any) error {
		return diag.At(f.Name, 0, "cannot read the font: "+format, args...).WithHint("use a TTF or OTF file")
	}
	switch {
	case len(f.Data) == 0:
		return nil, refuse("the file is empty")
	case len(f.Data) > maxFontBytes:
		return nil, refuse("it is larger than %d MB", maxFontBytes>>20)
	}
	if cause := checkTables(f.Data); cause != "" {
		return nil, refuse("%s", cause)
	}
	defer func() {
		if recover() != nil {
			parsed, err = nil, refuse("the file is damaged")
		}
	}()
	members, err := opentype.NewLoaders(bytes.NewReader(f.Data))
	if err == nil {
		parsed, err = font.NewFont(memberFor(members, region))
	}
	if err != nil {
		return nil, refuse("the file is damaged (%v)", err)
	}
	return parsed, nil
}

// A family is a game's usable fonts for one region, in the order in which they are tried.
type family struct {
	files  []*scene.Font
	region string
	// bold has the regular face again for a font with only one weight.
	regular, bold []*font.Face
}

// holds reports whether files have the contents of the family's, as they do after most reloads.
func (f *family) holds(files []*scene.Font) bool {
	return slices.EqualFunc(f.files, files, func(a, b *scene.Font) bool {
		return a == b || bytes.Equal(a.Data, b.Data)
	})
}

func newFamily(files []*scene.Font, region string) *family {
	f := &family{region: region}
	for _, file := range files {
		parsed, err := parse(file, region)
		if err != nil {
			continue
		}
		regular, bold := atWeight(parsed, font.WeightNormal), atWeight(parsed, font.WeightBold)
		if slices.Equal(regular.Coords(), bold.Coords()) {
			bold = regular
		}
		f.regular, f.bold = append(f.regular, regular), append(f.bold, bold)
	}
	return f
}

// atWeight sets the weight of a variable font, which may otherwise be its thinnest.
func atWeight(f *font.Font, weight font.Weight) *font.Face {
	own := *f // The shaper keeps one face for each Font.
	face := font.NewFace(&own)
	face.SetVariations([]font.Variation{{Tag: opentype.MustNewTag("wght"), Value: float32(weight)}})
	return face
}

// A fallback picks the first face that has a character, else the last.
type fallback []*font.Face

func (f fallback) lacks(r rune) bool {
	return !slices.ContainsFunc(f, func(face *font.Face) bool {
		_, has := face.NominalGlyph(r)
		return has
	})
}

func (f fallback) ResolveFace(r rune) *font.Face {
	for _, face := range f {
		if _, ok := face.NominalGlyph(r); ok {
			return face
		}
	}
	return f[len(f)-1]
}

// Missing returns the visible characters of text that neither fonts nor the built-in font have,
// each once, in order of appearance.
func (s *Setter) Missing(fonts []*scene.Font, text string) []rune {
	faces := s.fallback(s.family(fonts, ""), false, false, []rune(text))
	var missing []rune
	seen := map[rune]bool{}
	for _, r := range text {
		if seen[r] || unicode.In(r, unicode.White_Space, unicode.Cc, unicode.Cf, unicode.Variation_Selector) {
			continue
		}
		seen[r] = true
		if faces.lacks(r) && !decomposes(faces, r) {
			missing = append(missing, r)
		}
	}
	return missing
}
