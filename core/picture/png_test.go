package picture

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"image"
	"image/png"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"
)

type chunk struct {
	name string
	body []byte
}

func pngOf(chunks []chunk) []byte {
	data := []byte(pngSignature)
	for _, c := range chunks {
		named := append([]byte(c.name), c.body...)
		data = append(binary.BigEndian.AppendUint32(data, uint32(len(c.body))), named...)
		data = binary.BigEndian.AppendUint32(data, crc32.ChecksumIEEE(named))
	}
	return data
}

// plainChunks returns a picture of noise, with every filter, a palette that may be short, and its pixels in two parts.
func plainChunks(random *rand.Rand) []chunk {
	noise := func(n int) []byte {
		b := make([]byte, n)
		for i := range b {
			b[i] = []byte{0, 1, 2, 255, byte(random.Uint32()), byte(random.Uint32())}[random.IntN(6)]
		}
		return b
	}
	form := [][3]int{{1, pngIndexed, 1}, {2, pngIndexed, 1}, {4, pngIndexed, 1}, {8, pngIndexed, 1}, {8, pngRGB, 3}, {8, pngRGBA, 4}}[random.IntN(6)]
	width, height := 1+random.IntN(40), 1+random.IntN(12)
	chunks := []chunk{{"IHDR", []byte{0, 0, 0, byte(width), 0, 0, 0, byte(height), byte(form[0]), byte(form[1]), 0, 0, 0}}, {"gAMA", noise(4)}}
	if entries := 1 + random.IntN(1<<form[0]); form[1] == pngIndexed {
		chunks = append(chunks, chunk{"PLTE", noise(3 * entries)}, chunk{"tRNS", noise(random.IntN(entries + 1))})[:3+random.IntN(2)]
	}
	var deflated bytes.Buffer
	rows := zlib.NewWriter(&deflated)
	for range height {
		_, _ = rows.Write(append([]byte{byte(random.IntN(5))}, noise((width*form[0]*form[2]+7)/8)...))
	}
	_ = rows.Close()
	first := deflated.Next(random.IntN(deflated.Len()))
	return append(chunks, chunk{"IDAT", first}, chunk{"IDAT", deflated.Bytes()}, chunk{"tEXt", noise(9)}, chunk{"IEND", nil})
}

func TestAPlainPNGHasTheStandardDecodersPixels(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for i := range 600 {
		data := pngOf(plainChunks(random))
		want, err := png.Decode(bytes.NewReader(data))
		if plain := readPlainPNG(data); err != nil || plain == nil || !reflect.DeepEqual(plain.decode(), toNRGBA(want)) {
			t.Fatalf("picture %d differs: %v", i, err)
		}
	}
}

func TestAnOddOrDamagedPNGIsJudgedAsByTheStandardDecoder(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for i := range 4000 {
		chunks := plainChunks(random)
		at, other := random.IntN(len(chunks)), random.IntN(len(chunks))
		switch c := &chunks[at]; i % 8 {
		case 0:
			chunks = slices.Delete(chunks, at, at+1)
		case 1:
			chunks = slices.Insert(chunks, other, *c)
		case 2:
			*c, chunks[other] = chunks[other], *c
		case 3:
			c.body = append(slices.Clone(c.body), make([]byte, 1+random.IntN(6))...)
		case 4:
			c.name = []string{"PLTE", "tRNS", "IDAT", "IEND", "ODDS"}[random.IntN(5)]
		case 5:
			if len(c.body) > 0 { // but not the top of a size, which would only be slow
				c.body[max(random.IntN(len(c.body)), min(7, len(c.body)-1))] ^= 1 << random.IntN(8)
			}
		}
		data := pngOf(chunks)
		switch i % 8 {
		case 6:
			data = data[:4+random.IntN(len(data)-4)]
		case 7:
			data[4+random.IntN(len(data)-4)] ^= 1 << random.IntN(8)
		}
		want, wantErr := decodeStill("a.png", "PNG", data, png.DecodeConfig, png.Decode)
		if got, err := Decode("a.png", data); fmt.Sprint(err) != fmt.Sprint(wantErr) || !reflect.DeepEqual(got, want) {
			t.Fatalf("picture %d: got %v, want %v", i, err, wantErr)
		}
	}
}

func BenchmarkPainting(b *testing.B) {
	random, grain := rand.New(rand.NewPCG(1, 2)), image.NewNRGBA(image.Rect(0, 0, 1920, 1080))
	for i := range grain.Pix {
		grain.Pix[i] = uint8(i/4%200 + random.IntN(40))
	}
	var encoded bytes.Buffer
	if err := png.Encode(&encoded, grain); err != nil {
		b.Fatal(err)
	}
	for b.Loop() {
		if _, err := Decode("painting.png", encoded.Bytes()); err != nil {
			b.Fatal(err)
		}
	}
}
