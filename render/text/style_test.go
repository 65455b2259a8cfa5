package text

import (
	"image"
	"image/color"
	"reflect"
	"slices"
	"testing"
	"unicode"

	"github.com/go-text/typesetting/font"

	"tallow/core/scene"
)

func TestSpansLeaveJoinedLettersAsTheyAre(t *testing.T) {
	s, fonts := New(), systemFont(t, arabicFont)
	text := scene.Text{String: "\x01السلام", Size: 10}
	plain := s.layout(fonts, text).lines[0].glyphs
	text.Spans = scene.PackSpans(scene.Span{Start: 5, End: 7, Bold: true}, scene.Span{Start: 3, End: 7, Italic: true})
	for i, g := range s.layout(fonts, text).lines[0].glyphs {
		want := plain[i]
		if want.thicken, want.slant = g.offset == 5, g.offset == 3 || g.offset == 5; g != want {
			t.Errorf("got %+v, want %+v", g, want)
		}
	}
}

func TestSpansAreBoldItalicAndColoured(t *testing.T) {
	red := color.NRGBA{R: 255, A: 255}
	for _, pixel := range []bool{false, true} {
		draw := func(bold bool, spans ...scene.Span) *image.NRGBA {
			return New().Draw(nil, scene.Text{String: "HH", Size: 10, Pixel: pixel, Bold: bold, Spans: scene.PackSpans(spans...)}, scene.White, 4)
		}
		if !slices.Equal(draw(false, scene.Span{End: 2, Bold: true}).Pix, draw(true).Pix) {
			t.Error("a bold span differs from bold text")
		}
		if upright, italic := draw(false), draw(false, scene.Span{End: 2, Italic: true}); italic.Rect.Max.X < upright.Rect.Max.X+2 {
			t.Errorf("italics fill %v, and upright letters %v", italic.Rect, upright.Rect)
		}
		img := draw(false, scene.Span{End: 2, Color: scene.White}, scene.Span{Start: 1, End: 99, Color: red})
		var across []color.NRGBA
		for x := img.Rect.Min.X; x < img.Rect.Max.X; x++ {
			if c := img.NRGBAAt(x, img.Rect.Min.Y+4); c.A == 255 {
				across = append(across, c)
			}
		}
		if got := slices.Compact(across); !slices.Equal(got, []color.NRGBA{scene.White, red}) {
			t.Errorf("a row reads %v", got)
		}
	}
}

func TestLettersAppearWhereTheyWillStay(t *testing.T) {
	for line, fonts := range map[string][]*scene.Font{"The wick\nis dry, I fear.": nil, "السلام عليكم ورحمة": systemFont(t, arabicFont)} {
		s, text := New(), scene.Text{String: line, Size: 10, Wrap: 50, Align: scene.AlignCenter}
		whole, before := s.Draw(fonts, text, scene.White, 3), 0
		for shown, r := range line {
			text.Hidden = len(line) - shown - len(string(r))
			part := s.Draw(fonts, text, scene.White, 3)
			for i := range len(part.Pix) / 4 {
				if x, y := part.Rect.Min.X+i%part.Rect.Dx(), part.Rect.Min.Y+i/part.Rect.Dx(); part.NRGBAAt(x, y).A > whole.NRGBAAt(x, y).A {
					t.Fatalf("%q has ink at %d,%d that the whole line lacks", line[:shown], x, y)
				}
			}
			ink := inkOf(fonts, text)
			if ink <= before && r < unicode.MaxASCII && !unicode.IsSpace(r) || ink < before {
				t.Errorf("%q did not appear", r)
			}
			before = ink
		}
		if text.Hidden = len(line); s.Draw(fonts, text, scene.White, 3) != nil {
			t.Error("a hidden line shows")
		}
	}
}

func TestThePixelFontHasItsAlphabetsInWholePixels(t *testing.T) {
	s := New()
	for _, span := range []string{"!~", "ÀÖ", "Øö", "øı", "Ĵľ", "Łň", "Ŋť", "Ũž", "Șț", "Ạỹ", "ΑΡ", "Σώ", "Ѐџ", "Ґґ"} {
		for r := []rune(span)[0]; r <= []rune(span)[1]; r++ {
			for weight, bold := range []bool{false, true} {
				text := scene.Text{String: string(r), Size: 10, Pixel: true, Bold: bold}
				if face := s.layout(nil, text).lines[0].glyphs[0].face; face != s.builtIn[pixelFont][weight] && face != s.builtIn[plainPixelFont][weight] {
					t.Errorf("it lacks %c", r)
				} else if img := s.Draw(nil, text, scene.White, 2); slices.ContainsFunc(img.Pix, func(v uint8) bool { return v > 1 && v < 254 }) {
					t.Errorf("%c is blurred", r)
				}
			}
		}
	}
	if g := s.layout(nil, scene.Text{String: "♥", Size: 10, Pixel: true}).lines[0].glyphs[0]; g.face != s.builtIn[smoothFont][0] || g.id == 0 {
		t.Error("the smooth font does not fill its gaps")
	}
}

func TestNoTwoPixelLettersOfALanguageLookAlike(t *testing.T) {
	for _, alphabet := range []string{
		"aáàâäãåāăąæbcćčçdďđeéèêëěēėęfgğģhiíìîïīįıjkķlĺľļłmnńňñņoóòôöõőøœpqrřsśšşșßtťţțþuúùûüůűūųvwxyýzźžż0123456789",
		"αάβγδεέζηήθιίϊκλμνξοόπρσςτυύϋφχψωώ", "абвгґдђеёєжзиіїйјклљмнњопрстћуўфхцчџшщъыьэюя",
	} {
		s, seen := New(), map[string]rune{}
		for _, small := range alphabet {
			for _, r := range []rune{small, unicode.ToUpper(small)} {
				img := s.Draw(nil, scene.Text{String: string(r), Size: 10, Pixel: true}, scene.White, 1)
				look := img.Rect.String() + string(img.Pix)
				if other, found := seen[look]; found && other != r {
					t.Errorf("%c looks like %c", r, other)
				}
				seen[look] = r
			}
		}
	}
}

// BenchmarkNextLetter is one step of a line of speech that appears letter by letter, on a screen 1080 pixels high.
func BenchmarkNextLetter(b *testing.B) {
	s := New()
	text := scene.Text{String: "For eleven years, Castle Arrears has bought its candles on credit.", Size: 7, Wrap: 150, Outline: color.NRGBA{A: 255}}
	for b.Loop() {
		text.Hidden = (text.Hidden + 1) % len(text.String)
		s.Draw(nil, text, scene.White, 6)
	}
}

func TestPlainTextLooksTheSameBesideAnAccent(t *testing.T) {
	const plain = "“Quick,” said Wren — 42… {[a]}?"
	for _, bold := range []bool{false, true} {
		s := New()
		alone := s.layout(nil, scene.Text{String: plain, Size: 10, Pixel: true, Bold: bold}).lines[0].glyphs
		if s.builtIn[pixelFont] != [2]*font.Face{} || s.builtIn[smoothFont] != [2]*font.Face{} {
			t.Error("plain text has made a font that it does not need")
		}
		for i, beside := range s.layout(nil, scene.Text{String: plain + "é", Size: 10, Pixel: true, Bold: bold}).lines[0].glyphs[:len(alone)] {
			if g := alone[i]; g.x != beside.x || !reflect.DeepEqual(g.face.GlyphData(g.id), beside.face.GlyphData(beside.id)) {
				t.Errorf("character %d differs", i)
			}
		}
	}
}
