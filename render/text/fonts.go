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
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/gomedium"

	"tallow/core/diag"
	"tallow/core/scene"
)

// maxFontBytes is the size of the largest font file that is read.
const maxFontBytes = 64 << 20

var (
	regularFont = builtIn(gomedium.TTF)
	boldFont    = builtIn(gobold.TTF)
)

func builtIn(data []byte) func() *font.Font {
	return sync.OnceValue(func() *font.Font {
		face, err := font.ParseTTF(bytes.NewReader(data))
		if err != nil {
			panic(fmt.Sprintf("built-in font: %v", err))
		}
		return face.Font
	})
}

// Check returns a *diag.Diagnostic if f cannot be used. Such a font is passed over when text is set.
func Check(f *scene.Font) error {
	_, err := parse(f)
	return err
}

func parse(f *scene.Font) (face *font.Face, err error) {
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
			face, err = nil, refuse("the file is damaged")
		}
	}()
	faces, err := font.ParseTTC(bytes.NewReader(f.Data))
	if err != nil || len(faces) == 0 {
		return nil, refuse("the file is damaged (%v)", err)
	}
	return faces[0], nil
}

// A family is a game's usable fonts, in the order in which they are tried.
type family struct {
	files []*scene.Font
	faces []*font.Face
}

// holds reports whether files have the contents of the family's, as they do after most reloads.
func (f *family) holds(files []*scene.Font) bool {
	return slices.EqualFunc(f.files, files, func(a, b *scene.Font) bool {
		return a == b || bytes.Equal(a.Data, b.Data)
	})
}

func newFamily(files []*scene.Font) *family {
	f := &family{}
	for _, file := range files {
		if face, err := parse(file); err == nil {
			f.faces = append(f.faces, face)
		}
	}
	return f
}

// A fallback picks the first face that has a character, else the built-in one.
type fallback struct {
	faces   []*font.Face
	builtIn *font.Face
}

func (f fallback) ResolveFace(r rune) *font.Face {
	for _, face := range f.faces {
		if _, ok := face.NominalGlyph(r); ok {
			return face
		}
	}
	return f.builtIn
}

// Missing returns the visible characters of text that neither fonts nor the built-in font have,
// each once, in order of appearance.
func (s *Setter) Missing(fonts []*scene.Font, text string) []rune {
	faces := s.fallback(s.family(fonts), false)
	var missing []rune
	seen := map[rune]bool{}
	for _, r := range text {
		if seen[r] || unicode.In(r, unicode.White_Space, unicode.Cc, unicode.Cf, unicode.Variation_Selector) {
			continue
		}
		seen[r] = true
		if _, ok := faces.ResolveFace(r).NominalGlyph(r); !ok && !decomposes(faces, r) {
			missing = append(missing, r)
		}
	}
	return missing
}
