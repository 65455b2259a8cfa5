package picture_test

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"image"
	"image/color"
	"image/gif"
	"image/jpeg"
	"image/png"
	"io/fs"
	"slices"
	"strconv"
	"strings"
	"testing"

	"tallow/core/picture"
	"tallow/core/scene"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

type files map[string][]byte

func (f files) read(name string) ([]byte, error) {
	if data, ok := f[name]; ok {
		return data, nil
	}
	return nil, fs.ErrNotExist
}

// letters draws each letter as that much red, and spell reads it back.
func letters(rows string) *image.NRGBA {
	palette := map[rune]color.NRGBA{}
	for char := 'a'; char <= 'z'; char++ {
		palette[char] = color.NRGBA{R: uint8(char), A: 255}
	}
	return must(picture.FromRows(strings.ReplaceAll(rows, "/", "\n"), palette))
}

func spell(cel scene.Cel) string {
	var text []byte
	for y := cel.Source.Min.Y; y < cel.Source.Max.Y; y++ {
		for x := cel.Source.Min.X; x < cel.Source.Max.X; x++ {
			text = append(text, max('.', cel.Image.NRGBAAt(x, y).R))
		}
		text = append(text, '/')
	}
	return strings.TrimSuffix(string(text), "/")
}

func spellAll(animation scene.Animation) string {
	var cels []string
	for _, cel := range animation {
		cels = append(cels, spell(cel)+":"+strconv.Itoa(cel.Ticks))
	}
	return strings.Join(cels, " ")
}

func pngOf(img image.Image) []byte {
	var out bytes.Buffer
	must(0, png.Encode(&out, img))
	return out.Bytes()
}

func jpegOf(img image.Image) []byte {
	var out bytes.Buffer
	must(0, jpeg.Encode(&out, img, &jpeg.Options{Quality: 100}))
	return out.Bytes()
}

// gifOf has one single-pixel patch for each disposal, moving right.
func gifOf(width, height int, disposals ...byte) []byte {
	palette := color.Palette{color.NRGBA{R: 'a', A: 255}, color.Transparent}
	file := gif.GIF{Config: image.Config{Width: width, Height: height}, Disposal: disposals}
	for i := range disposals {
		file.Image, file.Delay = append(file.Image, image.NewPaletted(image.Rect(i, 0, i+1, 1), palette)), append(file.Delay, 5*i)
	}
	var out bytes.Buffer
	must(0, gif.EncodeAll(&out, &file))
	return out.Bytes()
}

func TestDecodeEveryKind(t *testing.T) {
	one, faint := image.Rect(0, 0, 1, 1), color.NRGBA{R: 200, G: 100, B: 50, A: 3}
	grey := color.NRGBA{R: 0x80, G: 0x80, B: 0x80, A: 255}
	for name, c := range map[string]struct {
		data []byte
		want color.NRGBA
	}{
		"indexed":      {pngOf(image.NewPaletted(one, color.Palette{faint})), faint},
		"grey":         {pngOf(&image.Gray{Pix: []byte{0x80}, Stride: 1, Rect: one}), grey},
		"16-bit grey":  {pngOf(&image.Gray16{Pix: []byte{0x80, 0x11}, Stride: 2, Rect: one}), grey},
		"16-bit alpha": {pngOf(&image.NRGBA64{Pix: []byte{200, 1, 100, 1, 50, 1, 3, 1}, Stride: 8, Rect: one}), faint},
		"opaque":       {pngOf(letters("a")), color.NRGBA{R: 'a', A: 255}},
		"JPEG":         {jpegOf(&image.NRGBA{Pix: []byte{0x80, 0x80, 0x80, 255}, Stride: 4, Rect: one}), grey},
		"GIF":          {gifOf(1, 1, 0), color.NRGBA{R: 'a', A: 255}},
	} {
		if got := must(picture.Decode("misnamed.png", c.data)).NRGBAAt(0, 0); got != c.want {
			t.Errorf("%s: got %v, want %v", name, got, c.want)
		}
	}
}

func turnedJPEG() []byte {
	img := image.NewGray(image.Rect(0, 0, 2, 1))
	img.Pix[0] = 255
	exif := "\xff\xd8\xff\xe1\x00\x1eExif\x00\x00MM\x00\x2a\x00\x00\x00\x08\x00\x01\x01\x12\x00\x03\x00\x00\x00\x01\x00\x06\x00\x00"
	return append([]byte(exif), jpegOf(img)[2:]...)
}

func TestJPEGIsTurnedUpright(t *testing.T) {
	if img := must(picture.Decode("a.jpg", turnedJPEG())); img.Rect.Dy() != 2 || img.NRGBAAt(0, 0).R < 200 {
		t.Errorf("got %v %v", img.Rect, img.Pix)
	}
}

func TestDecodeRefuses(t *testing.T) {
	whole := pngOf(letters("abc/def"))
	huge, flipped := slices.Clone(whole), slices.Clone(whole)
	binary.BigEndian.PutUint64(huge[16:], 60000<<32|60000)
	binary.BigEndian.PutUint32(huge[29:], crc32.ChecksumIEEE(huge[12:29]))
	flipped[30]++
	photo, film := jpegOf(letters("abc")), gifOf(4, 1, 0, 0)
	for _, c := range [][2]string{
		{"", "the file is empty"},
		{"hello", "the file is not a PNG, JPEG or GIF"},
		{"size\xe0\xa5", "the file is Aseprite's own format"},
		{string(whole[:len(whole)-20]), "the PNG is cut short"},
		{string(photo[:len(photo)-10]), "the JPEG is cut short"},
		{string(film[:len(film)-4]), "the GIF is cut short"},
		{string(flipped), "the PNG is damaged"},
		{string(huge), "the picture is 60000x60000 pixels"},
		{string(gifOf(4096, 4096, 0, 0, 0)), "the GIF has 3 frames of 4096x4096 pixels"},
	} {
		if _, err := picture.Decode("x", []byte(c[0])); err == nil || !strings.HasPrefix(err.Error(), "x: "+c[1]) {
			t.Errorf("got %v, want %s", err, c[1])
		}
	}
}

func TestGIFFramesAreWhole(t *testing.T) {
	f := files{"a.gif": gifOf(4, 1, gif.DisposalNone, gif.DisposalPrevious, gif.DisposalBackground, gif.DisposalNone)}
	if got := spellAll(must(picture.Load(f.read, "a.gif"))[""]); got != "a...:6 aa..:3 a.a.:6 a..a:9" {
		t.Errorf("got %s", got)
	}
}

func TestCutAndMirror(t *testing.T) {
	cels := must(picture.Cut(letters("zzzzzzz/zabzcdz/zzzzzzz/zefzghz"), picture.Grid{Width: 2, Height: 1, Margin: 1, Spacing: 1}))
	if got := spellAll(append(cels, picture.Mirror(cels[3]))); got != "ab:6 cd:6 ef:6 gh:6 hg:6" {
		t.Errorf("got %s", got)
	}
	for _, grid := range []picture.Grid{{}, {Width: 3, Height: 1}, {Width: 1, Height: 1, Spacing: -1}} {
		if _, err := picture.Cut(letters("ab"), grid); err == nil {
			t.Errorf("%+v was accepted", grid)
		}
	}
}

func TestFromRows(t *testing.T) {
	img := letters("/\t\t a\r//\t\tb.c  /\t")
	if got := spell(scene.Cel{Image: img, Source: img.Rect}); got != ".a./.../b.c" {
		t.Errorf("got %s", got)
	}
	for rows, want := range map[string]string{
		"é\n.x": `row 2, character 2: "x" is not in the palette, which has "é"`, "\n": "the picture is empty",
	} {
		if _, err := picture.FromRows(rows, map[rune]color.NRGBA{'é': {}}); err == nil || err.Error() != want {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestParseColor(t *testing.T) {
	for text, want := range map[string]color.NRGBA{
		"#1aF": {R: 0x11, G: 0xaa, B: 0xff, A: 255}, "#010203": {R: 1, G: 2, B: 3, A: 255}, "#01020304": {R: 1, G: 2, B: 3, A: 4},
		"010203": {}, "#12345": {}, "#ggg": {}, "": {},
	} {
		if got, err := picture.ParseColor(text); got != want || (err != nil) != (want == color.NRGBA{}) {
			t.Errorf("%q: got %v, %v", text, got, err)
		}
	}
}

func TestPainting(t *testing.T) {
	img := letters("abc/def")
	p := &picture.Painting{Background: scene.Animation{{Image: img, Source: img.Rect, Ticks: 1}}, Size: image.Pt(3, 2)}
	var list scene.List
	p.Below(&list, image.Rect(1, -1, 9, 1), 0)
	p.Above(&list, image.Rect(1, -1, 9, 1), 0)
	p.Size = image.Pt(6, 4)
	p.Below(&list, image.Rect(1, -1, 9, 1), 0)
	if len(list) != 2 || spell(scene.Cel{Image: img, Source: list[0].Source}) != "bc" || list[0].Y != 1 || list[1].X != -1 || list[1].W != 6 {
		t.Errorf("got %+v", list)
	}
}

func FuzzLoad(f *testing.F) {
	for _, seed := range [][]byte{pngOf(letters("ab")), turnedJPEG(), gifOf(3, 1, 1, 2, 3), []byte(hashSheet), []byte(arraySheet)} {
		f.Add(seed)
	}
	sheet := pngOf(letters("abc/def"))
	f.Fuzz(func(t *testing.T, data []byte) {
		name := "art/a.png"
		if bytes.HasPrefix(data, []byte("{")) {
			name = "art/a.json"
		}
		sprite, err := picture.Load(files{name: bytes.Clone(data), "art/s.png": sheet}.read, name)
		if err == nil && len(sprite[""]) == 0 {
			t.Fatal("no default animation")
		}
		for _, cel := range sprite[""] {
			if cel.Ticks < 1 || cel.Source.Empty() || !cel.Source.In(cel.Image.Rect) {
				t.Fatalf("%d ticks of %v in %v", cel.Ticks, cel.Source, cel.Image.Rect)
			}
		}
	})
}
