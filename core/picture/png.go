package picture

// image/png inflates slowly, and makes a new inflater and a second image for each file. So the kinds of PNG that
// games mostly have are read here. It is given every other, and any that is odd or damaged.

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"image"
)

const pngSignature = "\x89PNG\r\n\x1a\n"

// The kinds of colour in a PNG's header.
const (
	pngRGB     = 2
	pngIndexed = 3
	pngRGBA    = 6
)

// A plainPNG is not interlaced, and has a palette or eight bits to each colour.
type plainPNG struct {
	size        image.Point
	depth, kind int
	// colors and opacities are the palette, and pixels the parts of the deflated rows.
	colors, opacities []byte
	pixels            [][]byte
}

// SizeOfPNG returns what a PNG's header says, or false if data has none that Decode would take.
// png.DecodeConfig would also build the palette, for every sprite at each start.
func SizeOfPNG(data []byte) (image.Point, bool) {
	rest, found := bytes.CutPrefix(data, []byte(pngSignature+"\x00\x00\x00\x0dIHDR"))
	if !found || len(rest) < 8 {
		return image.Point{}, false
	}
	size := image.Pt(int(int32(binary.BigEndian.Uint32(rest))), int(int32(binary.BigEndian.Uint32(rest[4:]))))
	return size, size.X > 0 && size.Y > 0 && checkSize(size.X, size.Y) == nil
}

// readPlainPNG returns nil unless data is one, with its chunks whole and in order.
func readPlainPNG(data []byte) *plainPNG {
	size, known := SizeOfPNG(data)
	if !known {
		return nil
	}
	_, header, rest := cutChunk(data[len(pngSignature):])
	if header == nil || string(header[10:]) != "\x00\x00\x00" {
		return nil
	}
	p := &plainPNG{size: size, depth: int(header[8]), kind: int(header[9])}
	indexed := p.kind == pngIndexed && (p.depth == 1 || p.depth == 2 || p.depth == 4 || p.depth == 8)
	if !indexed && (p.depth != 8 || p.kind != pngRGB && p.kind != pngRGBA) {
		return nil
	}
	for last := ""; ; {
		name, body, after := cutChunk(rest)
		switch begun := p.pixels != nil; {
		case name == "PLTE" && indexed && p.colors == nil && len(body) > 0 && len(body)%3 == 0 && len(body) <= 3<<p.depth:
			p.colors = body
		case name == "tRNS" && !begun && p.colors != nil && p.opacities == nil && 3*len(body) <= len(p.colors):
			p.opacities = body
		case name == "IDAT" && indexed == (p.colors != nil) && (!begun || last == name):
			p.pixels = append(p.pixels, body)
		case name == "IEND" && begun && len(body) == 0:
			return p
		case name == "" || name[0] < 'a' || name == "tRNS": // The other chunks with a small first letter change no pixel.
			return nil
		}
		last, rest = name, after
	}
}

// cutChunk returns nothing if the first chunk is damaged.
func cutChunk(data []byte) (name string, body, rest []byte) {
	const head, tail = 8, 4
	if len(data) < head+tail {
		return "", nil, nil
	}
	end := head + int64(binary.BigEndian.Uint32(data))
	if end+tail > int64(len(data)) || crc32.ChecksumIEEE(data[4:end]) != binary.BigEndian.Uint32(data[end:]) {
		return "", nil, nil
	}
	return string(data[4:head]), data[head:end], data[end+tail:]
}
