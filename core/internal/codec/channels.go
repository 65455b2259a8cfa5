package codec

import "math"

// The usual speakers for each number of channels: Left, Right, Centre, l and r behind, and - for the bass.
var (
	wavSpeakers    = []string{3: "LRC", "LRlr", "LRClr", "LRC-lr", "LRC-Clr", "LRC-lrlr"}
	vorbisSpeakers = []string{3: "LCR", "LRlr", "LCRlr", "LCRlr-", "LCRlrC-", "LCRlrlr-"}
)

// A folder makes stereo of any number of channels.
type folder struct {
	channels int
	// shares has each channel's part in the left and the right.
	shares [][2]float32
	out    []float32
}

func newFolder(channels int, speakers []string) *folder {
	const half = math.Sqrt2 / 2 // of the power
	f := &folder{channels: channels}
	var total float32
	for _, speaker := range speakers[min(channels, len(speakers)-1)] {
		share := map[rune][2]float32{'L': {1, 0}, 'R': {0, 1}, 'C': {half, half}, 'l': {half, 0}, 'r': {0, half}}[speaker]
		f.shares, total = append(f.shares, share), total+share[0]
	}
	for i := range f.shares {
		f.shares[i] = [2]float32{f.shares[i][0] / total, f.shares[i][1] / total}
	}
	return f
}

// stereo converts samples, which have the channels in turn. The result is valid until the next call.
func (f *folder) stereo(samples []float32) []float32 {
	if f.channels == 2 {
		return samples
	}
	f.out = f.out[:0]
	for ; len(samples) >= f.channels; samples = samples[f.channels:] {
		left, right := samples[0], samples[0]
		if f.channels > 1 {
			left, right = 0, 0
			for i, share := range f.shares {
				left, right = left+samples[i]*share[0], right+samples[i]*share[1]
			}
		}
		f.out = append(f.out, left, right)
	}
	return f.out
}
