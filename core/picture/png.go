package picture

// Two thirds of the time that image/png takes over a painting goes to inflating it. So a large one is
// inflated by a faster library, and image/png is given the same file with its pixels stored.

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"image"
	"image/png"
	"io"

	"github.com/klauspost/compress/flate"
)

const (
	largePNG                = 32 << 10
	pngSignature            = 8
	chunkHead, chunkTail    = 8, 4
	zlibHead, storedHead    = 2, 5
	mostStored, adlerLength = 1<<16 - 1, 4
)

// SizeOfPNG returns what a PNG's header says, or false if data has none that Decode would take.
// png.DecodeConfig would also build the palette, for every sprite at each start.
func SizeOfPNG(data []byte) (image.Point, bool) {
	const opening = "\x89PNG\r\n\x1a\n\x00\x00\x00\x0dIHDR"
	rest, found := bytes.CutPrefix(data, []byte(opening))
	if !found || len(rest) < 8 {
		return image.Point{}, false
	}
	size := image.Pt(int(int32(binary.BigEndian.Uint32(rest))), int(int32(binary.BigEndian.Uint32(rest[4:]))))
	return size, size.X > 0 && size.Y > 0 && checkSize(size.X, size.Y) == nil
}

func decodePNG(data []byte) (image.Image, error) {
	if len(data) >= largePNG {
		if img, err := png.Decode(restored(data)); err == nil {
			return img, nil
		}
	}
	return png.Decode(bytes.NewReader(data)) // which says best what is wrong
}

// restored returns a PNG with its pixels stored. If data is damaged, so is the result.
func restored(data []byte) io.Reader {
	var before, after []byte
	stream := make([]byte, 0, len(data))
	for rest := data[pngSignature:]; len(rest) >= chunkHead+chunkTail; {
		end := chunkHead + int64(binary.BigEndian.Uint32(rest))
		if end+chunkTail > int64(len(rest)) {
			break
		}
		if string(rest[4:chunkHead]) == "IDAT" && crc32.ChecksumIEEE(rest[4:end]) == binary.BigEndian.Uint32(rest[end:]) {
			if before == nil {
				before = data[:len(data)-len(rest)]
			}
			stream, after = append(stream, rest[chunkHead:end]...), rest[end+chunkTail:]
		} else if before != nil {
			break
		}
		rest = rest[end+chunkTail:]
	}
	if len(stream) < zlibHead+adlerLength {
		return bytes.NewReader(nil)
	}
	s := &storer{
		inflater: flate.NewReader(bytes.NewReader(stream[zlibHead:])), checksum: stream[len(stream)-adlerLength:],
		buffer: make([]byte, chunkHead+storedHead+mostStored+adlerLength+chunkTail),
	}
	s.pending = sealed(append(s.buffer[:chunkHead], stream[:zlibHead]...))
	return io.MultiReader(bytes.NewReader(before), s, bytes.NewReader(after))
}

// A storer reads as chunks of pixels, each with one stored block.
type storer struct {
	// inflater is nil once it has ended.
	inflater                  io.Reader
	checksum, buffer, pending []byte
}

func (s *storer) Read(p []byte) (int, error) {
	if len(s.pending) == 0 {
		if s.inflater == nil {
			return 0, io.EOF
		}
		block := s.buffer[chunkHead:]
		n, err := s.inflater.Read(block[storedHead : storedHead+mostStored])
		chunk := s.buffer[:chunkHead+storedHead+n]
		if block[0] = 0; err == io.EOF {
			block[0], s.inflater, chunk = 1, nil, append(chunk, s.checksum...)
		} else if err != nil {
			return 0, err
		}
		binary.LittleEndian.PutUint16(block[1:], uint16(n))
		binary.LittleEndian.PutUint16(block[3:], ^uint16(n))
		s.pending = sealed(chunk)
	}
	n := copy(p, s.pending)
	s.pending = s.pending[n:]
	return n, nil
}

// sealed fills in the head of a chunk of pixels, and appends its tail.
func sealed(chunk []byte) []byte {
	binary.BigEndian.PutUint32(chunk, uint32(len(chunk)-chunkHead))
	copy(chunk[4:], "IDAT")
	return binary.BigEndian.AppendUint32(chunk, crc32.ChecksumIEEE(chunk[4:]))
}
