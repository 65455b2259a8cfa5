// Package mp3 decodes MPEG-1, 2 and 2.5 Layer III, one frame at a time.
//
// The pure Go decoder that is commonly used is no longer kept. It refuses rates under 16 kHz, and misreads
// the length of padded frames at 22.05 kHz.
package mp3

import "encoding/binary"

// A Header is the first four bytes of a frame.
type Header uint32

// HeaderAt returns the header with which data begins, if it does. The frame may be of any layer.
func HeaderAt(data []byte) (Header, bool) {
	if len(data) < 4 {
		return 0, false
	}
	h := Header(binary.BigEndian.Uint32(data))
	return h, h>>21 == 0x7ff && h.version() != 1 && h.Layer() != 4 && h>>12&15 != 15 && h>>10&3 != 3
}

// version is 3 for MPEG-1, 2 for MPEG-2 and 0 for MPEG-2.5.
func (h Header) version() int { return int(h >> 19 & 3) }
func (h Header) mpeg1() bool  { return h.version() == 3 }
func (h Header) mono() bool   { return h>>6&3 == 3 }

func (h Header) midSide() bool   { return h>>6&3 == 1 && h&0x20 != 0 }
func (h Header) intensity() bool { return h>>6&3 == 1 && h&0x10 != 0 }

// Layer is 3 for MP3.
func (h Header) Layer() int { return 4 - int(h>>17&3) }

// Matches reports whether two frames can belong to one recording.
func (h Header) Matches(other Header) bool { return (h^other)&0xfffe0c00 == 0 }

// Rate returns the samples in a second.
func (h Header) Rate() int {
	return [3]int{44100, 48000, 32000}[h>>10&3] >> [4]int{2, 0, 1, 0}[h.version()]
}

// Samples returns how many samples a frame has in each channel.
func (h Header) Samples() int {
	if h.mpeg1() {
		return 2 * lines
	}
	return lines
}

// Size returns the bytes in a Layer III frame, or zero if it does not state its bit rate.
func (h Header) Size() int {
	kilobits := [15]int{0, 8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160}[h>>12&15]
	if h.mpeg1() {
		kilobits = [15]int{0, 32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320}[h>>12&15]
	}
	if kilobits == 0 {
		return 0
	}
	return h.Samples()*125*kilobits/h.Rate() + int(h>>9&1)
}

// SideSize returns the bytes of side information, which follow the header and any checksum.
func (h Header) SideSize() int {
	switch {
	case h.mpeg1() && !h.mono():
		return 32
	case h.mpeg1() || !h.mono():
		return 17
	}
	return 9
}

func (h Header) sideStart() int { return 6 - 2*int(h>>16&1) }
