package codec

import (
	"math/bits"
	"slices"

	"tallow/core/internal/codec/bitstream"
)

// FLAC is read here because the usual library logs a line for every block of a 24 kHz file, which is
// what speech synthesisers write.
type flacDecoder struct {
	data           []byte
	channels, bits int
	// usualBlock is the length of every block but the last, if they are all alike.
	usualBlock int64

	at      int
	coded   [8][]int64
	samples []float32
	folder  *folder
}

func parseFLAC(data []byte) (*File, error) {
	const streamInfo, comments, infoSize = 0, 4, 34
	f, format := &File{}, flacDecoder{}
	data = data[4:]
	for last := false; !last; {
		r := bitstream.Reader{Data: data}
		last = r.Flag()
		kind, size := r.Int(7), r.Int(24)
		if 4+size > len(data) {
			return nil, errTruncated
		}
		if kind == streamInfo && size >= infoSize {
			format.usualBlock = r.Read(32) & 0xffff
			r.At += 48
			f.Rate, format.channels, format.bits, f.Frames = r.Int(20), r.Int(3)+1, r.Int(5)+1, r.Read(36)
		} else if kind == comments {
			f.readLoopTags(data[4:][:size])
		}
		data = data[4+size:]
	}
	if format.channels == 0 {
		return nil, errDamaged
	}
	format.data = data
	f.open = func() decoder {
		d := format
		d.folder = newFolder(d.channels, wavSpeakers)
		return &d
	}
	probe := format
	end := probe.findEnd()
	if end < f.Frames || end == 0 && len(data) > 0 {
		return nil, errTruncated
	}
	if f.Frames == 0 { // It was written as a stream.
		f.Frames = end
	}
	return f, nil
}

// findEnd returns how many frames there are up to the end of the last whole block.
func (d *flacDecoder) findEnd() int64 {
	const mostTries = 64
	tries := 0
	for at := len(d.data) - 2; at >= 0 && tries < mostTries; at-- {
		if d.data[at] != 0xff || d.data[at+1]&0xfe != 0xf8 {
			continue
		}
		r := &bitstream.Reader{Data: d.data[at:]}
		if h, ok := d.readHeader(r); ok && d.readBlock(r, h) {
			return h.start + int64(h.frames)
		} else if ok {
			tries++
		}
	}
	return 0
}

type flacHeader struct {
	start          int64
	frames, stereo int
}

// The ways of coding stereo; lower values are the number of independent channels, less one.
const (
	leftAndSide = 8 + iota
	sideAndRight
	midAndSide
)

func (d *flacDecoder) readHeader(r *bitstream.Reader) (h flacHeader, ok bool) {
	if r.Int(15) != 0x7ffc {
		return h, false
	}
	variable, sizeCode, rateCode := r.Flag(), r.Int(4), r.Int(4)
	h.stereo = r.Int(4)
	r.At += 4 // The sample size is the stream's.

	// The place is coded as UTF-8 codes a character.
	ones := min(bits.LeadingZeros8(^uint8(r.Peek(8))), 7)
	r.At += ones + 1
	h.start = r.Read(uint(7 - ones))
	for range ones - 1 {
		h.start = h.start<<6 | r.Read(8)&63
	}
	if !variable {
		h.start *= d.usualBlock
	}
	switch {
	case sizeCode == 1:
		h.frames = 192
	case sizeCode == 6 || sizeCode == 7:
		h.frames = r.Int(uint(8*(sizeCode-5))) + 1
	case sizeCode >= 8:
		h.frames = 1 << sizeCode
	case sizeCode >= 2:
		h.frames = 144 << sizeCode
	}
	r.At += [16]int{12: 8, 16, 16}[rateCode] + 8
	fits := h.stereo+1 == d.channels || d.channels == 2 && h.stereo >= leftAndSide && h.stereo <= midAndSide
	return h, fits && h.frames > 0 && !r.Overrun() && crc(&crc8Table, r.Data[:r.At/8]) == 0
}

func (d *flacDecoder) readBlock(r *bitstream.Reader, h flacHeader) bool {
	for i := range d.channels {
		width := d.bits
		if h.stereo == sideAndRight && i == 0 || (h.stereo == leftAndSide || h.stereo == midAndSide) && i == 1 {
			width++
		}
		d.coded[i] = slices.Grow(d.coded[i][:0], h.frames)[:h.frames]
		if !readSubframe(r, d.coded[i], width) {
			return false
		}
	}
	r.At = (r.At+7)&^7 + 16
	return !r.Overrun() && crc(&crc16Table, r.Data[:r.At/8]) == 0
}

var fixedPredictors = [][]int64{{}, {1}, {2, -1}, {3, -3, 1}, {4, -6, 4, -1}}

func readSubframe(r *bitstream.Reader, out []int64, width int) bool {
	kind, wasted := r.Int(7), int64(0)
	if r.Flag() {
		wasted = r.Unary() + 1
	}
	var order int
	switch {
	case wasted >= int64(width):
		return false
	case kind == 0: // one value throughout
		order = 1
	case kind == 1: // every value as it is
		order = len(out)
	case kind >= 8 && kind <= 12:
		order = kind - 8
	case kind >= 32 && kind < 64:
		order = kind - 31
	default:
		return false
	}
	if order > len(out) {
		return false
	}
	for i := range order {
		out[i] = r.Signed(uint(int64(width) - wasted))
	}
	var weights []int64
	var shift int
	switch {
	case kind == 0:
		clear(out[1:])
		weights = fixedPredictors[1]
	case kind >= 32:
		precision := uint(r.Int(4) + 1)
		shift, weights = r.Int(5), make([]int64, order, 32)
		for i := range weights {
			weights[i] = r.Signed(precision)
		}
	case kind >= 8:
		weights = fixedPredictors[order]
	}
	if kind >= 8 && !readResiduals(r, out, order) {
		return false
	}
	for i := order; i < len(out); i++ {
		var sum int64
		for age, weight := range weights {
			sum += weight * out[i-1-age]
		}
		out[i] += sum >> shift
	}
	for i := 0; wasted > 0 && i < len(out); i++ {
		out[i] <<= wasted
	}
	return true
}

// readResiduals fills out from order on with what the predictor missed by.
func readResiduals(r *bitstream.Reader, out []int64, order int) bool {
	parameterWidth, parts := uint(4+r.Int(2)), 1<<r.Int(4)
	if parameterWidth > 5 || len(out)%parts != 0 || len(out)/parts < order {
		return false
	}
	for part := range parts {
		values := out[max(part*(len(out)/parts), order) : (part+1)*(len(out)/parts)]
		parameter := uint(r.Int(parameterWidth))
		if plain := parameter == 1<<parameterWidth-1; plain {
			width := uint(r.Int(5))
			for i := range values {
				values[i] = r.Signed(width)
			}
			continue
		}
		for i := range values {
			folded := r.Unary()<<parameter | r.Read(parameter)
			values[i] = folded>>1 ^ -(folded & 1)
		}
	}
	return !r.Overrun()
}

func (d *flacDecoder) rewind() { d.at = 0 }

func (d *flacDecoder) next() ([]float32, bool, error) {
	r := &bitstream.Reader{Data: d.data[d.at:]}
	h, ok := d.readHeader(r)
	if !ok || !d.readBlock(r, h) {
		return nil, false, errDamaged
	}
	d.at += r.At / 8
	a, b := d.coded[0], d.coded[1]
	scale := 1 / float32(int64(1)<<(d.bits-1))
	d.samples = d.samples[:0]
	for i := range h.frames {
		switch h.stereo {
		case leftAndSide:
			b[i] = a[i] - b[i]
		case sideAndRight:
			a[i] += b[i]
		case midAndSide:
			sum := a[i]<<1 | b[i]&1
			a[i], b[i] = (sum+b[i])>>1, (sum-b[i])>>1
		}
		for _, channel := range d.coded[:d.channels] {
			d.samples = append(d.samples, float32(channel[i])*scale)
		}
	}
	return d.folder.stereo(d.samples), true, nil
}

var crc8Table, crc16Table = crcTable(0x0700), crcTable(0x8005)

func crcTable(polynomial uint16) (table [256]uint16) {
	for i := range table {
		table[i] = uint16(i) << 8
		for range 8 {
			table[i] = table[i]<<1 ^ table[i]>>15*polynomial
		}
	}
	return table
}

func crc(table *[256]uint16, data []byte) (sum uint16) {
	for _, b := range data {
		sum = sum<<8 ^ table[byte(sum>>8)^b]
	}
	return sum
}
