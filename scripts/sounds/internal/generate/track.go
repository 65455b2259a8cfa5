package main

import (
	"encoding/binary"
	"math"
)

// Samples a second. The music is mellow and long, so it takes the lower rate.
const (
	effectRate = 22050
	musicRate  = 11025
)

// A track is mono sound being mixed. What runs past its end wraps to its start, so that a loop has no seam.
type track struct {
	rate    int
	samples []float64
	// peak is the level of the loudest sample once written, from 0 to 1.
	peak float64
}

// A voice gives the signal t seconds into a note. It is called once for each sample, in order.
type voice func(t float64) float64

func newTrack(rate int, seconds, peak float64) *track {
	return &track{rate: rate, samples: make([]float64, int(seconds*float64(rate))), peak: peak}
}

// play mixes in a note, eased at both ends so that it does not click.
func (tr *track) play(start, seconds, volume float64, v voice) *track {
	const attack, release = 0.003, 0.03
	rate := float64(tr.rate)
	first := int(math.Round(start * rate))
	for i := range int(seconds * rate) {
		t := float64(i) / rate
		ease := min(t/attack, (seconds-t)/min(release, seconds/2), 1)
		tr.samples[(first+i)%len(tr.samples)] += volume * ease * v(t)
	}
	return tr
}

// echo adds one softer repeat of everything so far.
func (tr *track) echo(delay, volume float64) *track {
	dry := append([]float64(nil), tr.samples...)
	offset := int(delay * float64(tr.rate))
	for i, sample := range dry {
		tr.samples[(i+offset)%len(dry)] += volume * sample
	}
	return tr
}

const wavHeaderSize = 44

// wav encodes the track as 16-bit PCM.
func (tr *track) wav() []byte {
	loudest := 0.0
	for _, sample := range tr.samples {
		loudest = max(loudest, math.Abs(sample))
	}
	const formatSize, pcm, channels, sampleSize = 16, 1, 1, 2
	order := binary.LittleEndian
	size := uint32(sampleSize * len(tr.samples))
	out := order.AppendUint32([]byte("RIFF"), wavHeaderSize-8+size)
	out = order.AppendUint32(append(out, "WAVEfmt "...), formatSize)
	out = order.AppendUint16(order.AppendUint16(out, pcm), channels)
	out = order.AppendUint32(order.AppendUint32(out, uint32(tr.rate)), uint32(tr.rate*sampleSize))
	out = order.AppendUint16(order.AppendUint16(out, sampleSize), 8*sampleSize)
	out = order.AppendUint32(append(out, "data"...), size)
	for _, sample := range tr.samples {
		out = order.AppendUint16(out, uint16(int16(math.Round(sample/loudest*tr.peak*math.MaxInt16))))
	}
	return out
}
