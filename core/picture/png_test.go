package picture

import (
	"bytes"
	"fmt"
	"image"
	"image/color/palette"
	"image/draw"
	"image/png"
	"math/rand/v2"
	"reflect"
	"testing"
)

func grainy(t testing.TB, img draw.Image, level png.CompressionLevel) []byte {
	random, grain := rand.New(rand.NewPCG(1, 2)), image.NewNRGBA(img.Bounds())
	for i := range grain.Pix {
		grain.Pix[i] = uint8(i/4%200 + random.IntN(40))
	}
	draw.Draw(img, img.Bounds(), grain, image.Point{}, draw.Src)
	var encoded bytes.Buffer
	if err := (&png.Encoder{CompressionLevel: level}).Encode(&encoded, img); err != nil {
		t.Fatal(err)
	}
	return encoded.Bytes()
}

func TestARestoredPNGHasTheSamePixels(t *testing.T) {
	box := image.Rect(0, 0, 301, 257)
	for _, img := range []draw.Image{image.NewNRGBA(box), image.NewGray(box), image.NewNRGBA64(box), image.NewPaletted(box, palette.WebSafe)} {
		for _, level := range []png.CompressionLevel{png.DefaultCompression, png.NoCompression} {
			data := grainy(t, img, level)
			want, _ := png.Decode(bytes.NewReader(data))
			if got, err := png.Decode(restored(data)); err != nil || !reflect.DeepEqual(got, want) {
				t.Errorf("%T at level %d differs: %v", img, level, err)
			}
		}
	}
}

func TestADamagedLargePNGIsJudgedAsByTheStandardDecoder(t *testing.T) {
	whole, random := grainy(t, image.NewNRGBA(image.Rect(0, 0, 200, 200)), png.DefaultCompression), rand.New(rand.NewPCG(3, 4))
	for i := range 120 {
		data, at := bytes.Clone(whole), []int{random.IntN(len(whole)), 30 + i/3, len(whole) - 1 - i/3}[i%3]
		if data[at] ^= 1 << random.IntN(8); i%4 == 0 {
			data = data[:at]
		}
		_, want := png.Decode(bytes.NewReader(data))
		if _, got := decodePNG(data); fmt.Sprint(got) != fmt.Sprint(want) {
			t.Errorf("damage at %d of %d: got %v, want %v", at, len(whole), got, want)
		}
	}
}

func BenchmarkPainting(b *testing.B) {
	data := grainy(b, image.NewNRGBA(image.Rect(0, 0, 1920, 1080)), png.DefaultCompression)
	for b.Loop() {
		if _, err := Decode("painting.png", data); err != nil {
			b.Fatal(err)
		}
	}
}
