// Package mp3 decodes MPEG-1, 2 and 2.5 audio of all three layers, one frame at a time.
//
// The pure Go decoder that is commonly used is no longer kept. It refuses rates under 16 kHz, and misreads
// the length of padded frames at 22.05 kHz.
package mp3

import "encoding/binary"

// A Header is the first four bytes of a frame.
type Header uint32

// HeaderAt returns the header with which data begins, if it does.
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

func (h Header) joint() bool     { return h>>6&3 == 1 }
func (h Header) midSide() bool   { return h.joint() && h&0x20 != 0 }
func (h Header) intensity() bool { return h.joint() && h&0x10 != 0 }

// firstJoined is the lowest subband that the channels share, in Layers I and II.
func (h Header) firstJoined() int {
	if !h.joint() {
		return subbands
	}
	return 4 + 4*int(h>>4&3)
}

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
	switch {
	case h.Layer() == 1:
		return 12 * subbands
	case h.Layer() == 2 || h.mpeg1():
		return 2 * lines
	}
	return lines
}

// kilobits returns the bit rate, or zero in free format.
func (h Header) kilobits() int {
	index := int(h >> 12 & 15)
	switch {
	case h.mpeg1() && h.Layer() == 1:
		return 32 * index
	case h.mpeg1() && h.Layer() == 2:
		return [15]int{0, 32, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320, 384}[index]
	case h.mpeg1():
		return [15]int{0, 32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320}[index]
	case h.Layer() == 1:
		return [15]int{0, 32, 48, 56, 64, 80, 96, 112, 128, 144, 160, 176, 192, 224, 256}[index]
	}
	return [15]int{0, 8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160}[index]
}

// Free reports whether the frame is in free format, which does not state its bit rate.
func (h Header) Free() bool { return h.kilobits() == 0 }

// Size returns the bytes in a frame. One in free format has freeSize, and any padding.
func (h Header) Size(freeSize int) int {
	unit := 1
	if h.Layer() == 1 {
		unit = 4
	}
	padding := unit * int(h>>9&1)
	if h.Free() {
		return freeSize + padding
	}
	return h.Samples()*125*h.kilobits()/h.Rate()/unit*unit + padding
}

// SideSize returns the bytes of Layer III's side information, which follow the header and any checksum.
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
