package picture

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"image"
	"io"
	"sync"

	"github.com/klauspost/compress/zlib"
)

// An inflater is kept from one picture to the next, as it is larger than most sprites.
type inflater struct {
	input bufio.Reader
	rows  io.Reader
}

var inflaters = sync.Pool{New: func() any { return new(inflater) }}

func (f *inflater) begin(parts [][]byte) (err error) {
	readers := make([]io.Reader, len(parts))
	for i, part := range parts {
		readers[i] = bytes.NewReader(part)
	}
	f.input.Reset(io.MultiReader(readers...))
	if used, ok := f.rows.(zlib.Resetter); ok {
		return used.Reset(&f.input, nil)
	}
	f.rows, err = zlib.NewReader(&f.input)
	return err
}

// ended reports whether the checksum comes next, is right, and is the last thing.
func (f *inflater) ended() bool {
	_, inRows := io.ReadFull(f.rows, make([]byte, 1))
	_, inInput := f.input.ReadByte()
	return inRows == io.EOF && inInput == io.EOF //nolint:errorlint // Readers never wrap it.
}

// decode returns nil if the pixels are damaged.
func (p *plainPNG) decode() *image.NRGBA {
	f, _ := inflaters.Get().(*inflater)
	defer inflaters.Put(f)
	defer f.input.Reset(nil)
	if f.begin(p.pixels) != nil {
		return nil
	}
	step := map[int]int{pngIndexed: 1, pngRGB: 3, pngRGBA: 4}[p.kind]
	// A row is its filter, then its pixels.
	length := 1 + (p.size.X*step*p.depth+7)/8
	row, above := make([]byte, length), make([]byte, length)
	img, palette := image.NewNRGBA(image.Rectangle{Max: p.size}), p.palette()
	for y := range p.size.Y {
		if _, err := io.ReadFull(f.rows, row); err != nil || !unfilter(row[0], row[1:], above[1:], step) {
			return nil
		}
		p.expand(img.Pix[y*img.Stride:][:img.Stride], row[1:], &palette)
		row, above = above, row
	}
	if !f.ended() {
		return nil
	}
	return img
}

// palette agrees with image/png and paint: a missing entry is black, and a transparent one has no colour.
func (p *plainPNG) palette() (palette [256][4]byte) {
	for i := range palette {
		entry := &palette[i]
		copy(entry[:3], p.colors[min(3*i, len(p.colors)):])
		if entry[3] = 255; i < len(p.opacities) {
			entry[3] = p.opacities[i]
		}
		if entry[3] == 0 {
			clear(entry[:])
		}
	}
	return palette
}

func (p *plainPNG) expand(to, row []byte, palette *[256][4]byte) {
	switch {
	case p.kind == pngRGBA:
		copy(to, row)
	case p.kind == pngRGB:
		for ; len(row) >= 3 && len(to) >= 4; row, to = row[3:], to[4:] {
			binary.LittleEndian.PutUint32(to, uint32(row[0])|uint32(row[1])<<8|uint32(row[2])<<16|0xff<<24)
		}
	case p.depth == 8:
		for x, index := range row {
			*(*[4]byte)(to[4*x:]) = palette[index]
		}
	default:
		for x := range p.size.X {
			bit := x * p.depth
			*(*[4]byte)(to[4*x:]) = palette[row[bit/8]<<(bit%8)>>(8-p.depth)]
		}
	}
}

// unfilter undoes a row's filter, or returns false if there is no such. Its pixels are step bytes apart.
func unfilter(filter byte, row, above []byte, step int) bool {
	const none, left, up, average, paeth = 0, 1, 2, 3, 4
	above = above[:len(row)]
	switch filter {
	case none:
	case left:
		for i := step; i < len(row); i++ {
			row[i] += row[i-step]
		}
	case up:
		for i := range row {
			row[i] += above[i]
		}
	case average:
		for i := range step {
			row[i] += above[i] / 2
		}
		for i := step; i < len(row); i++ {
			row[i] += byte((int(row[i-step]) + int(above[i])) / 2)
		}
	case paeth:
		for i := range step {
			row[i] += above[i]
		}
		for i := step; i < len(row); i++ {
			row[i] += byte(likeliest(int(row[i-step]), int(above[i]), int(above[i-step])))
		}
	default:
		return false
	}
	return true
}

// likeliest returns whichever is nearest to left + up - corner; of equals, the first. It compiles without branches.
func likeliest(left, up, corner int) int {
	across, down := left-corner, up-corner
	best, least := left, max(down, -down)
	if distance := max(across, -across); distance < least {
		best, least = up, distance
	}
	if max(across+down, -across-down) < least {
		best = corner
	}
	return best
}
