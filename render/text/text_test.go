package text

import (
	"fmt"
	"image/color"
	"math"
	"os"
	"slices"
	"strings"
	"testing"

	"golang.org/x/image/font/gofont/gomono"

	"tallow/core/scene"
)

const (
	arabicFont   = "/usr/share/fonts/truetype/noto/NotoNaskhArabic-Regular.ttf"
	japaneseFont = "/usr/share/fonts/truetype/vlgothic/VL-Gothic-Regular.ttf"
)

var mono = []*scene.Font{{Name: "mono.ttf", Data: gomono.TTF}}

func systemFont(t *testing.T, path string) []*scene.Font {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Skipf("needs the fonts of .ci/setup: %v", err)
	}
	return []*scene.Font{{Name: path, Data: data}}
}

func TestWrapping(t *testing.T) {
	// Each letter of Go Mono is 0.6 em wide.
	for _, c := range []struct {
		text          string
		wrap          float32
		letters, rows int
	}{
		{"aaa bbb", 0, 7, 1},
		{"aaa bbb", 30, 3, 2},
		{"aaaaaaaaaa", 25, 4, 3},
		{"a\r\n\nbb", 0, 2, 3},
		{"", 0, 0, 1},
		{"abc", 0.1, 1, 3},
	} {
		w, h := New().Measure(mono, scene.Text{String: c.text, Size: 10, Wrap: c.wrap})
		if math.Abs(float64(w)-6*float64(c.letters)) > 0.1 || math.Abs(float64(h)-12*float64(c.rows)) > 0.1 {
			t.Errorf("%q wrapped at %v measures %vx%v, want %d letters by %d rows", c.text, c.wrap, w, h, c.letters, c.rows)
		}
	}
}

func TestTextFitsItsMeasuredWidth(t *testing.T) {
	s := New()
	for size := float32(3); size < 20; size += 0.37 {
		text := scene.Text{String: "The wick is dry, I fear.", Size: size}
		w, h := s.Measure(nil, text)
		text.Wrap = w
		if _, again := s.Measure(nil, text); again != h {
			t.Fatalf("at size %v, wrapping at its own width changed the height from %v to %v", size, h, again)
		}
	}
}

func TestArabicJoinsAndRunsRightToLeft(t *testing.T) {
	s, fonts := New(), systemFont(t, arabicFont)
	glyphs := func(text string) []glyph { return s.layout(fonts, scene.Text{String: text, Size: 1}).lines[0].glyphs }
	alone, joined := glyphs("س")[0].id, glyphs("سس")
	if joined[0].id == alone || joined[1].id == alone {
		t.Error("two letters kept their isolated form")
	}
	if words := glyphs("س م"); words[len(words)-1].id != alone {
		t.Error("the first word is not at the right")
	}
	var order []string
	for _, g := range glyphs("x س 7 م y") {
		for _, letter := range []string{"س", "م"} {
			if want := glyphs(letter)[0]; g.face == want.face && g.id == want.id {
				order = append(order, letter)
			}
		}
	}
	if !slices.Equal(order, []string{"م", "س"}) {
		t.Errorf("Arabic around a number inside English runs %v from the left", order)
	}
}

func TestJapaneseWrapsButNeverBeforeAFullStop(t *testing.T) {
	l := New().layout(systemFont(t, japaneseFont), scene.Text{String: "暗いです。何も見えない", Size: 1, Wrap: 4})
	var lengths []int
	for _, line := range l.lines {
		lengths = append(lengths, len(line.glyphs))
	}
	if want := []int{3, 4, 4}; !slices.Equal(lengths, want) {
		t.Errorf("lines have %v characters, want %v", lengths, want)
	}
}

func TestMissing(t *testing.T) {
	const text = "Zażółć 暗い\u200d\n暗 Ж"
	if got := string(New().Missing(nil, text)); got != "暗い" {
		t.Errorf("the built-in font lacks %q", got)
	}
	if got := New().Missing(systemFont(t, japaneseFont), text); len(got) > 0 {
		t.Errorf("with a Japanese font, %q is missing", string(got))
	}
}

func TestBadFontsAreRefusedAndPassedOver(t *testing.T) {
	text := scene.Text{String: "abc", Size: 8}
	want, _ := New().Measure(nil, text)
	for cause, data := range map[string][]byte{
		"the file is empty":         nil,
		"the file is truncated":     gomono.TTF[:len(gomono.TTF)/2],
		"it is not a TrueType":      []byte("<html>not found</html>"),
		"it is a web font":          []byte("wOF2aaaaaaaaaaaaaaaaaaaa"),
		"it is larger than 64 MB":   make([]byte, maxFontBytes+1),
		"the file is too short to ": []byte("OTTO"),
	} {
		font := &scene.Font{Name: "fonts/a.ttf", Data: data}
		if err := Check(font); err == nil || !strings.HasPrefix(err.Error(), "fonts/a.ttf: cannot read the font: "+cause) {
			t.Errorf("got %v, want %q", err, cause)
		}
		if got, _ := New().Measure([]*scene.Font{font}, text); got != want {
			t.Errorf("%s: width %v, want the built-in font's %v", cause, got, want)
		}
	}
	if err := Check(mono[0]); err != nil {
		t.Error(err)
	}
}

func TestOutlineSurroundsTheLetters(t *testing.T) {
	red, blue := color.NRGBA{R: 255, A: 255}, color.NRGBA{B: 255, A: 255}
	img := New().Draw(nil, scene.Text{String: "I", Size: 10, Outline: blue}, red, 4)
	var across []color.NRGBA
	for x := img.Rect.Min.X; x < img.Rect.Max.X; x++ {
		if c := img.NRGBAAt(x, (img.Rect.Min.Y+img.Rect.Max.Y)/2); c == red || c == blue {
			across = append(across, c)
		}
	}
	if got := slices.Compact(across); !slices.Equal(got, []color.NRGBA{blue, red, blue}) {
		t.Errorf("a row through the letter reads %v", got)
	}
}

func TestEverythingIsBounded(t *testing.T) {
	s := New()
	for i := range 10_000 {
		s.Measure(nil, scene.Text{String: fmt.Sprint(i), Size: 8})
	}
	if held := len(s.recent) + len(s.older); held > 2*generationGlyphs/layoutCost {
		t.Errorf("%d layouts are held", held)
	}
	img := s.Draw(nil, scene.Text{String: strings.Repeat("long ", 1<<20), Size: 8}, scene.White, 4)
	if img.Rect.Dx() > maxSide {
		t.Errorf("a long line is drawn %d pixels wide", img.Rect.Dx())
	}
	for _, size := range []float64{0, -1, 1e9, math.NaN(), math.Inf(1)} {
		if s.Draw(nil, scene.Text{String: "a", Size: float32(size)}, scene.White, 4) != nil {
			t.Errorf("size %v drew something", size)
		}
	}
}

func FuzzDamagedFont(f *testing.F) {
	f.Add(uint32(300), []byte{255, 255}, "Hello سلام 12")
	f.Fuzz(func(t *testing.T, at uint32, patch []byte, text string) {
		data := slices.Clone(gomono.TTF)
		copy(data[int(at)%len(data):], patch)
		img := New().Draw([]*scene.Font{{Data: data}}, scene.Text{String: text, Size: 8, Wrap: 40}, scene.White, 2)
		if img != nil && max(img.Rect.Dx(), img.Rect.Dy()) > maxSide {
			t.Errorf("drew %v", img.Rect)
		}
	})
}
