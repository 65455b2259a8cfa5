package mp3

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"sync"

	"tallow/core/internal/codec/bitstream"
)

const longestWord = 19

// A book is a Huffman table. Its words, padded with zeros to longestWord bits, are in ascending order.
type book struct {
	words          []uint32
	lengths, pairs []uint8
	// first is the first word that can match, given the first eight bits.
	first [256]uint8
}

var books = sync.OnceValue(func() (all [34]*book) {
	for number, entries := range codeBooks {
		b, word := &book{}, uint32(0)
		for entry := range strings.FieldsSeq(entries) {
			length, _ := strconv.ParseUint(entry[:1], 36, 8) // The table is a constant.
			pair, _ := strconv.ParseUint(entry[1:], 16, 8)
			b.words, b.lengths, b.pairs = append(b.words, word), append(b.lengths, uint8(length)), append(b.pairs, uint8(pair))
			word += 1 << (longestWord - length)
		}
		for prefix := range b.first {
			after, _ := slices.BinarySearch(b.words, uint32(prefix)<<(longestWord-8)+1)
			b.first[prefix] = uint8(after - 1)
		}
		b.words = append(b.words, word)
		all[number] = b
	}
	for number := 16; number < 32; number++ {
		all[number] = all[number&^7]
	}
	return all
})

func (b *book) read(r *bitstream.Reader) int {
	next := uint32(r.Peek(longestWord))
	i := int(b.first[next>>(longestWord-8)])
	for b.words[i+1] <= next {
		i++
	}
	r.At += int(b.lengths[i])
	return int(b.pairs[i])
}

// powers holds each small value to the power of four thirds.
var powers = func() (table [16]float32) {
	for i := range table {
		table[i] = power(i)
	}
	return table
}()

func power(n int) float32 { return float32(float64(n) * math.Cbrt(float64(n))) }

// readLine reads what follows a value's word: more bits if it is large, and its sign.
func readLine(r *bitstream.Reader, value int, extra uint) float32 {
	line := powers[value]
	if value == 15 && extra > 0 {
		line = power(value + r.Int(extra))
	}
	if value != 0 && r.Flag() {
		return -line
	}
	return line
}

// readSpectrum reads a channel's lines, which stop at the bit end.
func readSpectrum(r *bitstream.Reader, c *channel, end int, spectrum *[lines]float32) {
	clear(spectrum[:])
	all, at := books(), 0
	for region, bands := range [3]int{c.regions[0], c.regions[0] + c.regions[1], lines} {
		limit := min(c.bands[min(bands, len(c.bands))-1].end, 2*c.pairs)
		b, extra := all[c.tables[region]], extraBits[c.tables[region]]
		for ; at < limit; at += 2 {
			if b != nil && r.At < end {
				pair := b.read(r)
				spectrum[at], spectrum[at+1] = readLine(r, pair>>4, extra), readLine(r, pair&15, extra)
			}
		}
	}
	for ; at < lines && r.At < end; at += 4 {
		var quad [4]float32
		values := all[c.quadTable].read(r)
		for i := range quad {
			quad[i] = readLine(r, values>>(3-i)&1, 0)
		}
		if r.At <= end {
			copy(spectrum[at:], quad[:])
		}
	}
}

// scale gives each band its loudness.
func (c *channel) scale(spectrum *[lines]float32, factors *[39]int) {
	step := 2 // in quarters of a doubling, as the gain is
	if c.coarse {
		step = 4
	}
	for i, b := range c.bands {
		quarters := c.gain - 210 - step*factors[i]
		if b.window >= 0 {
			quarters -= 8 * c.windowGains[b.window]
		} else if c.emphasized {
			quarters -= step * emphasis[i]
		}
		gain := float32(math.Exp2(float64(quarters) / 4))
		for at := b.start; at < b.end; at++ {
			spectrum[at] *= gain
		}
	}
}

// joinStereo turns the two channels as they are coded into left and right.
func (d *Decoder) joinStereo(right *channel) {
	if !d.header.midSide() && !d.header.intensity() {
		return
	}
	a, b := &d.spectrum[0], &d.spectrum[1]
	// Intensity stereo begins above the right channel's last sound, in each window.
	sounded := [3]int{-1, -1, -1}
	for i, band := range right.bands {
		if !d.header.intensity() || slices.ContainsFunc(b[band.start:band.end], func(v float32) bool { return v != 0 }) {
			sounded[max(band.window, 0)] = i
		}
	}
	for i, band := range right.bands {
		last := slices.Max(sounded[:])
		if band.window >= 0 {
			last = sounded[band.window]
		}
		if toLeft, toRight, panned := d.pan(right, i); i > last && panned {
			for at := band.start; at < band.end; at++ {
				a[at], b[at] = a[at]*toLeft, a[at]*toRight
			}
		} else if d.header.midSide() {
			for at := band.start; at < band.end; at++ {
				a[at], b[at] = (a[at]+b[at])*(1/math.Sqrt2), (a[at]-b[at])*(1/math.Sqrt2)
			}
		}
	}
}

// pan returns the share of each side in a band of intensity stereo, or false if the band opts out.
func (d *Decoder) pan(right *channel, band int) (toLeft, toRight float32, panned bool) {
	if !d.header.intensity() {
		return 0, 0, false
	}
	// The highest band has no scale factor, and takes that of the one below.
	if right.bands[band].window < 0 {
		band = min(band, 20)
	} else if band >= len(right.bands)-3 {
		band -= 3
	}
	position := d.factors[1][band]
	if d.header.mpeg1() {
		sin, cos := math.Sincos(float64(position) * math.Pi / 12)
		return float32(sin / (sin + cos)), float32(cos / (sin + cos)), position < 7
	}
	panned = position == 0 || position != 1<<d.factorWidths[band]-1
	less := float32(math.Exp2(-float64((position+1)/2<<(right.compression&1)) / 4))
	if position%2 == 1 {
		return less, 1, panned
	}
	return 1, less, panned
}
