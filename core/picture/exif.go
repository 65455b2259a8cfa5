package picture

import (
	"bytes"
	"encoding/binary"
)

// exifFlip returns the turn that a camera or scanner recorded instead of making it.
func exifFlip(jpeg []byte) Flip {
	const app1, startOfScan = 0xe1, 0xda
	for rest := jpeg[2:]; len(rest) >= 4 && rest[0] == 0xff && rest[1] != startOfScan; {
		end := 2 + int(binary.BigEndian.Uint16(rest[2:]))
		if end < 4 || end > len(rest) {
			break
		}
		if tiff, ok := bytes.CutPrefix(rest[4:end], []byte("Exif\x00\x00")); ok && rest[1] == app1 {
			return orientations[orientation(tiff)]
		}
		rest = rest[end:]
	}
	return 0
}

var orientations = map[uint16]Flip{
	2: FlipX, 3: FlipX | FlipY, 4: FlipY,
	5: FlipDiagonal, 6: FlipDiagonal | FlipX, 7: FlipDiagonal | FlipX | FlipY, 8: FlipDiagonal | FlipY,
}

func orientation(tiff []byte) uint16 {
	const orientationTag, entrySize = 0x0112, 12
	if len(tiff) < 8 {
		return 0
	}
	var order binary.ByteOrder = binary.BigEndian
	if tiff[0] == 'I' {
		order = binary.LittleEndian
	}
	start := int64(order.Uint32(tiff[4:]))
	if start+2 > int64(len(tiff)) {
		return 0
	}
	entries := tiff[start+2:]
	for range min(int(order.Uint16(tiff[start:])), len(entries)/entrySize) {
		if order.Uint16(entries) == orientationTag {
			return order.Uint16(entries[8:])
		}
		entries = entries[entrySize:]
	}
	return 0
}
