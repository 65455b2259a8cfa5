package mp3

import (
	"math"
	"math/bits"

	"tallow/core/internal/codec/bitstream"
)

// Layers I and II code the samples of each subband directly. Files of them are often named .mp3.

// An allocation is a run of subbands, and the numbers of levels from which each may choose.
// The first choice, zero, is silence.
type allocation struct {
	end    int
	levels []int
}

var (
	everyWidth = []int{0, 3, 7, 15, 31, 63, 127, 255, 511, 1023, 2047, 4095, 8191, 16383, 32767, 65535}
	fewLevels  = []int{0, 3, 5, 9, 15, 31, 63, 127}
)

func (h Header) allocations() []allocation {
	kilobits := h.kilobits()
	if !h.mono() {
		kilobits /= 2
	}
	switch {
	case h.Layer() == 1:
		return []allocation{{subbands, everyWidth}}
	case !h.mpeg1():
		return []allocation{
			{4, []int{0, 3, 5, 7, 9, 15, 31, 63, 127, 255, 511, 1023, 2047, 4095, 8191, 16383}},
			{11, fewLevels},
			{30, []int{0, 3, 5, 9}},
		}
	case kilobits > 0 && kilobits < 56:
		end := 8
		if h.Rate() == 32000 {
			end = 12
		}
		return []allocation{{2, []int{0, 3, 5, 9, 15, 31, 63, 127, 255, 511, 1023, 2047, 4095, 8191, 16383, 32767}}, {end, fewLevels}}
	}
	end := 30
	if h.Rate() == 48000 || kilobits > 0 && kilobits <= 80 {
		end = 27
	}
	return []allocation{
		{3, everyWidth},
		{11, []int{0, 3, 5, 7, 9, 15, 31, 63, 127, 255, 511, 1023, 2047, 4095, 8191, 65535}},
		{23, []int{0, 3, 5, 7, 9, 15, 31, 65535}},
		{end, []int{0, 3, 5, 65535}},
	}
}

// A coding is how one subband of one channel is coded in a frame.
type coding struct {
	levels int
	// borrowed is set in a right channel that has the left's samples, at a scale of its own.
	borrowed bool
	// scales has one for each third of a Layer II frame. Layer I uses the first.
	scales [3]float32
}

// decodeSubbands fills out from a frame of Layer I or II.
func (d *Decoder) decodeSubbands(r *bitstream.Reader, out []float32) {
	const groups = 12
	var room [2 * subbands]coding
	codings := d.readAllocation(r, room[:0])
	d.readScales(r, codings)
	k, length := shared(), d.header.Samples()/subbands/groups
	for group := range groups {
		var samples [2][3][subbands]float32
		var values [3]float32
		for i, c := range codings {
			if !c.borrowed {
				readGroup(r, c.levels, values[:length])
			}
			for at, v := range values[:length] {
				samples[i%d.channels()][at][i/d.channels()] = v * c.scales[group*length/groups]
			}
		}
		for at := range length {
			for i := range d.channels() {
				d.filters[i].polyphase(k, &samples[i][at], out[2*subbands*(group*length+at)+i:])
			}
		}
	}
}

// readAllocation appends a coding for each channel of each subband in use, in the order of the stream.
func (d *Decoder) readAllocation(r *bitstream.Reader, codings []coding) []coding {
	band := 0
	for _, a := range d.header.allocations() {
		width := uint(bits.Len(uint(len(a.levels) - 1)))
		for ; band < a.end; band++ {
			left := coding{levels: a.levels[r.Int(width)]}
			switch codings = append(codings, left); {
			case d.header.mono():
			case band >= d.header.firstJoined():
				codings = append(codings, coding{levels: left.levels, borrowed: true})
			default:
				codings = append(codings, coding{levels: a.levels[r.Int(width)]})
			}
		}
	}
	return codings
}

func (d *Decoder) readScales(r *bitstream.Reader, codings []coding) {
	// A pattern says which thirds keep the scale of the third before.
	const oneScale = 2
	keeps := [4][3]bool{{}, {1: true}, oneScale: {1: true, 2: true}, {2: true}}
	var patterns [2 * subbands]int
	for i, c := range codings {
		if patterns[i] = oneScale; c.levels > 0 && d.header.Layer() == 2 {
			patterns[i] = r.Int(2)
		}
	}
	for i := range codings {
		var scale float32
		for third, keep := range keeps[patterns[i]] {
			if !keep && codings[i].levels > 0 {
				scale = float32(math.Exp2(1 - float64(r.Int(6))/3))
			}
			codings[i].scales[third] = scale
		}
	}
}

// readGroup reads samples from -1 to 1. Three with few levels are the digits of one number.
func readGroup(r *bitstream.Reader, levels int, values []float32) {
	if levels == 0 {
		clear(values)
		return
	}
	digits := len(values) == 3 && (levels == 3 || levels == 5 || levels == 9)
	number := 0
	if digits {
		number = r.Int(uint(bits.Len(uint(levels * levels * levels))))
	}
	for i := range values {
		code := number % levels
		if number /= levels; !digits {
			code = r.Int(uint(bits.Len(uint(levels))))
		}
		values[i] = float32(2*code+1-levels) / float32(levels)
	}
}
