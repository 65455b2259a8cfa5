package mp3

import (
	"tallow/core/internal/codec/bitstream"
)

const (
	// A granule is half an MPEG-1 frame, or a whole MPEG-2 one: this many frequency lines in each channel.
	lines = 576
	// A frame's data may begin this many bytes before its header.
	longestReach = 511
)

// The windows of a block, less the ordinary one, which is zero.
const (
	windowStart = 1 + iota
	windowShort
	windowStop
)

// A band is a run of lines with one scale factor. Bands are kept in the order of the stream.
type band struct {
	start, end int
	// window is which of a short block's three this band is in, or -1.
	window int
}

// A channel is one channel of one granule.
type channel struct {
	bits, pairs, gain, compression int
	window                         int
	mixed, emphasized, coarse      bool
	tables, windowGains            [3]int
	regions                        [2]int
	quadTable                      int
	// reuse has a bit for each group of scale factors that the second granule takes from the first.
	reuse int
	bands []band
}

// A Decoder decodes the frames of one recording in order. The zero value is ready for use.
type Decoder struct {
	header  Header
	layouts [3][]band
	// reservoir is the latest frames' data, less their headers and side information.
	reservoir []byte

	factors [2][39]int
	// factorWidths are those of the channel read last.
	factorWidths [39]uint
	spectrum     [2][lines]float32
	filters      [2]filterBank
	out          [4 * lines]float32
}

// Decode returns the samples of a whole frame, left and right in turn. They are valid until the
// next call. A frame whose data began in frames that were not given is silent.
func (d *Decoder) Decode(h Header, frame []byte) []float32 {
	if !h.Matches(d.header) {
		d.layouts = layouts(h)
	}
	d.header = h
	out := d.out[:2*h.Samples()]
	if h.Layer() == 3 {
		d.decodeGranules(frame, out)
	} else {
		d.decodeSubbands(&bitstream.Reader{Data: frame, At: 8 * h.sideStart()}, out)
	}
	for i := 0; h.mono() && i < len(out); i += 2 {
		out[i+1] = out[i]
	}
	return out
}

// decodeGranules fills out from a frame of Layer III.
func (d *Decoder) decodeGranules(frame []byte, out []float32) {
	h := d.header
	body := min(h.sideStart()+h.SideSize(), len(frame))
	reach, granules := d.readSide(&bitstream.Reader{Data: frame[:body], At: 8 * h.sideStart()})

	d.reservoir = append(d.reservoir[:0], d.reservoir[max(len(d.reservoir)-longestReach, 0):]...)
	start := len(d.reservoir) - reach
	d.reservoir = append(d.reservoir, frame[body:]...)
	if start < 0 {
		clear(out)
		return
	}
	r := &bitstream.Reader{Data: d.reservoir, At: 8 * start}
	for g := range h.Samples() / lines {
		d.granule(r, &granules[g], out[2*lines*g:][:2*lines])
	}
}

func (d *Decoder) channels() int {
	if d.header.mono() {
		return 1
	}
	return 2
}

func (d *Decoder) granule(r *bitstream.Reader, channels *[2]channel, out []float32) {
	for i := range d.channels() {
		c, end := &channels[i], r.At+channels[i].bits
		d.readFactors(r, c, i)
		readSpectrum(r, c, end, &d.spectrum[i])
		c.scale(&d.spectrum[i], &d.factors[i])
		r.At = end
	}
	d.joinStereo(&channels[1])
	for i := range d.channels() {
		d.filters[i].synthesize(&channels[i], &d.spectrum[i], out[i:])
	}
}

// layouts returns the bands of a long, a short and a mixed block.
func layouts(h Header) (bands [3][]band) {
	edges := edgesByRate[h.Rate()]
	for i := range 22 {
		long := band{edges.long[i], edges.long[i+1], -1}
		if bands[0] = append(bands[0], long); long.end <= 3*edges.short[3] {
			bands[2] = append(bands[2], long)
		}
	}
	for i := range 13 {
		width := edges.short[i+1] - edges.short[i]
		for window := range 3 {
			start := 3*edges.short[i] + window*width
			bands[1] = append(bands[1], band{start, start + width, window})
		}
	}
	bands[2] = append(bands[2], bands[1][9:]...)
	return bands
}

func (c *channel) layout() int {
	switch {
	case c.window != windowShort:
		return 0
	case c.mixed:
		return 2
	}
	return 1
}

func (d *Decoder) readSide(r *bitstream.Reader) (reach int, granules [2][2]channel) {
	count := d.channels()
	if d.header.mpeg1() {
		reach = r.Int(9)
		r.At += 7 - 2*count
		for i := range count {
			granules[1][i].reuse = r.Int(4)
		}
	} else {
		reach = r.Int(8)
		r.At += count
	}
	for g := range d.header.Samples() / lines {
		for i := range count {
			c := &granules[g][i]
			c.read(r, d.header.mpeg1())
			c.bands = d.layouts[c.layout()]
		}
	}
	return reach, granules
}

func (c *channel) read(r *bitstream.Reader, mpeg1 bool) {
	c.bits, c.pairs, c.gain = r.Int(12), min(r.Int(9), lines/2), r.Int(8)
	if mpeg1 {
		c.compression = r.Int(4)
	} else {
		c.compression = r.Int(9)
	}
	if switched := r.Flag(); switched {
		c.window, c.mixed = r.Int(2), r.Flag()
		c.tables = [3]int{r.Int(5), r.Int(5)}
		c.windowGains = [3]int{r.Int(3), r.Int(3), r.Int(3)}
		if c.regions = [2]int{8, lines}; c.layout() == 1 {
			c.regions[0] = 9
		}
	} else {
		c.tables = [3]int{r.Int(5), r.Int(5), r.Int(5)}
		c.regions = [2]int{r.Int(4) + 1, r.Int(3) + 1}
	}
	c.emphasized = mpeg1 && r.Flag()
	c.coarse, c.quadTable = r.Flag(), 32+r.Int(1)
}

func (d *Decoder) readFactors(r *bitstream.Reader, c *channel, index int) {
	row, widths := d.factorFormat(c, index)
	factors, at := &d.factors[index], 0
	for group, count := range factorGroups[row][c.layout()] {
		reused := c.layout() == 0 && c.reuse&(8>>group) != 0
		for range count {
			if !reused {
				factors[at] = r.Int(widths[group])
			}
			d.factorWidths[at] = widths[group]
			at++
		}
	}
	clear(factors[at:])
}

// factorFormat unpacks a channel's compression: its row of factorGroups, and the bits in each group's factors.
func (d *Decoder) factorFormat(c *channel, index int) (row int, widths [4]uint) {
	n := uint(c.compression)
	switch {
	case d.header.mpeg1():
		low, high := factorWidths[n][0], factorWidths[n][1]
		return 0, [4]uint{low, low, high, high}
	case index == 1 && d.header.intensity():
		if n >>= 1; n < 180 {
			return 4, [4]uint{n / 36, n % 36 / 6, n % 6}
		} else if n -= 180; n < 64 {
			return 5, [4]uint{n >> 4, n >> 2 & 3, n & 3}
		}
		return 6, [4]uint{(n - 64) / 3, (n - 64) % 3}
	case n < 400:
		return 1, [4]uint{n >> 4 / 5, n >> 4 % 5, n >> 2 & 3, n & 3}
	case n < 500:
		n -= 400
		return 2, [4]uint{n >> 2 / 5, n >> 2 % 5, n & 3}
	}
	c.emphasized = true
	return 3, [4]uint{(n - 500) / 3, (n - 500) % 3}
}
