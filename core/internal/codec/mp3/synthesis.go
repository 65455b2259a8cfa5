package mp3

import (
	"math"
	"sync"
)

const (
	subbands = 32
	// Each subband has this many lines in a granule, and as many samples.
	slots = lines / subbands
)

// A filterBank turns one channel's spectra into samples.
type filterBank struct {
	// overlap is the second half of each subband's last block.
	overlap [subbands][slots]float32
	// history is a ring of the last sixteen vectors of the polyphase filter.
	history [16][2 * subbands]float32
	newest  int
}

type constants struct {
	alias [8]struct{ keep, cross float32 }
	// long gives samples 0 to 8 and 18 to 26 of a long block; the rest mirror them.
	long        [slots][slots]float32
	longWindows [4][2 * slots]float32
	// short includes its window.
	short [12][6]float32
	// cosines is half of each row of the polyphase matrix; the other half mirrors it.
	cosines [subbands][subbands / 2]float32
	window  [16][subbands]float32
}

var shared = sync.OnceValue(func() *constants {
	k := &constants{}
	cos := func(n, of int) float32 { return float32(math.Cos(math.Pi * float64(n) / float64(of))) }
	sine := func(i, length int) float32 { return cos(length-2*i-1, 2*length) }
	for i, c := range aliasing {
		k.alias[i].keep, k.alias[i].cross = float32(1/math.Hypot(1, c)), float32(c/math.Hypot(1, c))
	}
	for i := range slots {
		for line := range slots {
			k.long[i][line] = cos((2*(i+i/9*9)+19)*(2*line+1), 72)
		}
	}
	for i := range 2 * slots {
		k.longWindows[0][i] = sine(i, 36)
		start := [6]float32{sine(i, 36), sine(i, 36), sine(i, 36), 1, sine(i-18, 12), 0}[i/6]
		k.longWindows[windowStart][i], k.longWindows[windowStop][35-i] = start, start
	}
	for i := range k.short {
		for line := range 6 {
			k.short[i][line] = cos((2*i+7)*(2*line+1), 24) * sine(i, 12)
		}
	}
	for i := range subbands {
		for band := range subbands / 2 {
			k.cosines[i][band] = cos(i*(2*band+1), 64)
		}
	}
	for i := range 512 {
		v := halfWindow[min(i, 512-i)]
		if i > 256 && i%64 != 0 {
			v = -v
		}
		k.window[i/subbands][i%subbands] = float32(v) / 65536
	}
	return k
})

// synthesize writes a granule's samples to every other place of out.
func (f *filterBank) synthesize(c *channel, spectrum *[lines]float32, out []float32) {
	k, long := shared(), interleave(c, spectrum)
	for edge := slots; edge < long*slots; edge += slots {
		for i, b := range k.alias {
			low, high := spectrum[edge-1-i], spectrum[edge+i]
			spectrum[edge-1-i], spectrum[edge+i] = low*b.keep-high*b.cross, high*b.keep+low*b.cross
		}
	}
	var samples [slots][subbands]float32
	for band := range subbands {
		var block [2 * slots]float32
		switch in := (*[slots]float32)(spectrum[band*slots:]); {
		case *in == [slots]float32{}:
		case band >= long:
			k.shortBlock(in, &block)
		case c.mixed && band < 2 || c.window == windowShort:
			k.longBlock(in, &block, 0)
		default:
			k.longBlock(in, &block, c.window)
		}
		for i := range slots {
			samples[i][band] = (block[i] + f.overlap[band][i]) * float32(1-2*(band&i&1))
		}
		f.overlap[band] = [slots]float32(block[slots:])
	}
	for i := range samples {
		f.polyphase(k, &samples[i], out[2*subbands*i:])
	}
}

// interleave puts the three windows of each short line side by side. It returns how many subbands are long.
func interleave(c *channel, spectrum *[lines]float32) (long int) {
	if c.window != windowShort {
		return subbands
	}
	coded := *spectrum
	for _, b := range c.bands {
		if b.window < 0 {
			long = b.end / slots
			continue
		}
		first := b.start - b.window*(b.end-b.start)
		for i, v := range coded[b.start:b.end] {
			spectrum[first+3*i+b.window] = v
		}
	}
	return long
}

func (k *constants) longBlock(in *[slots]float32, block *[2 * slots]float32, window int) {
	w := &k.longWindows[window]
	for i := range 9 {
		var early, late float32
		for line, v := range in {
			early += v * k.long[i][line]
			late += v * k.long[9+i][line]
		}
		block[i], block[17-i] = early*w[i], -early*w[17-i]
		block[18+i], block[35-i] = late*w[18+i], late*w[35-i]
	}
}

func (k *constants) shortBlock(in *[slots]float32, block *[2 * slots]float32) {
	for window := range 3 {
		for i := range k.short {
			for line, c := range &k.short[i] {
				block[6+6*window+i] += c * in[3*line+window]
			}
		}
	}
}

// polyphase turns one sample of each subband into as many samples of sound.
func (f *filterBank) polyphase(k *constants, in *[subbands]float32, out []float32) {
	var sums, differences [subbands / 2]float32
	for i := range sums {
		sums[i], differences[i] = in[i]+in[31-i], in[i]-in[31-i]
	}
	var x [subbands + 1]float32
	for i := 0; i < subbands; i += 2 {
		var even, odd float32
		for band := range sums {
			even += sums[band] * k.cosines[i][band]
			odd += differences[band] * k.cosines[i+1][band]
		}
		x[i], x[i+1] = even, odd
	}
	f.newest = (f.newest + 15) % 16
	v := &f.history[f.newest]
	for i := range 16 {
		v[i], v[16+i], v[32+i], v[48+i] = x[16+i], -x[32-i], -x[16-i], -x[i]
	}
	var total [subbands]float32
	for age := range k.window {
		half := (*[subbands]float32)(f.history[(f.newest+age)%16][age%2*subbands:])
		for i, w := range &k.window[age] {
			total[i] += w * half[i]
		}
	}
	for i, sample := range &total {
		out[2*i] = sample
	}
}
