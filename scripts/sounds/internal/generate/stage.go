package main

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"math"
	"math/rand/v2"
	"os/exec"
	"strconv"
)

const stageRate = 32000

// A stage is stereo sound being mixed. Like a track, it wraps, so that a loop has no seam.
type stage struct {
	sides [2][]float64
	loops bool
	// quality is the Vorbis encoder's, from -1 to 10.
	quality float64
	// halved writes it at half the rate, which is enough for a sound with nothing high in it.
	halved bool
	random *rand.Rand
}

func newStage(seconds float64, loops bool, quality float64) *stage {
	n := int(math.Round(seconds * stageRate))
	return &stage{
		sides: [2][]float64{make([]float64, n), make([]float64, n)}, loops: loops, quality: quality, random: rand.New(rand.NewPCG(uint64(n), 7)),
	}
}

func (s *stage) seconds() float64 { return float64(len(s.sides[0])) / stageRate }

// between returns a number by chance, the same on every run.
func (s *stage) between(low, high float64) float64 { return low + (high-low)*s.random.Float64() }

// play mixes in a sound, eased so that it does not click. pan runs from -1, the left, to 1.
func (s *stage) play(start, seconds, volume, pan float64, v voice) *stage {
	const attack, release = 0.001, 0.04
	n := len(s.sides[0])
	right, left := math.Sincos((pan + 1) * math.Pi / 4)
	first := int(math.Round(start*stageRate)) + n
	for i := range int(seconds * stageRate) {
		t := float64(i) / stageRate
		sample := volume * min(t/attack, (seconds-t)/min(release, seconds/2), 1) * v(t)
		s.sides[0][(first+i)%n] += left * sample
		s.sides[1][(first+i)%n] += right * sample
	}
	return s
}

// A delay gives back what it was given so many samples ago.
type delay struct {
	samples []float64
	at      int
}

func (d *delay) oldest() float64 { return d.samples[d.at] }

func (d *delay) push(v float64) {
	d.samples[d.at] = v
	d.at = (d.at + 1) % len(d.samples)
}

// room adds reverberation that takes so many seconds to die away: eight delays that feed each other.
func (s *stage) room(seconds, wet float64) *stage {
	const damping, scatter = 0.55, 0.6
	var lines [8]delay
	var gains, dull [8]float64
	for i, length := range [8]int{887, 1061, 1249, 1451, 1693, 1931, 2179, 2477} {
		lines[i].samples, gains[i] = make([]float64, length), math.Pow(0.001, float64(length)/stageRate/seconds)
	}
	diffusers := []delay{{samples: make([]float64, 113)}, {samples: make([]float64, 337)}, {samples: make([]float64, 557)}}
	n, start := len(s.sides[0]), 0
	if s.loops {
		start = -min(int(2*seconds*stageRate), n) // The end rings on into the beginning.
	}
	for at := start; at < n; at++ {
		in := s.sides[0][(at+n)%n] + s.sides[1][(at+n)%n]
		for i := range diffusers {
			old := diffusers[i].oldest()
			fed := in + scatter*old
			diffusers[i].push(fed)
			in = old - scatter*fed
		}
		var sum float64
		for i := range lines {
			dull[i] += damping * (gains[i]*lines[i].oldest() - dull[i])
			sum += dull[i]
		}
		for i := range lines {
			lines[i].push(in*float64(1-i&2) + dull[(i+3)%8] - sum/4)
			if at >= 0 {
				s.sides[i%2][at] += wet / 4 * dull[i]
			}
		}
	}
	return s
}

// level scales the sound to a mean loudness, or as near as keeps it under a peak. Both are in decibels below full.
func (s *stage) level(mean, peak float64) *stage {
	var power, loudest float64
	for _, side := range s.sides {
		for _, v := range side {
			power, loudest = power+v*v/float64(2*len(side)), max(loudest, math.Abs(v))
		}
	}
	gain := min(math.Pow(10, mean/20)/math.Sqrt(power), math.Pow(10, peak/20)/loudest)
	for _, side := range s.sides {
		for i := range side {
			if side[i] *= gain; !s.loops {
				side[i] *= min(float64(len(side)-i)/(0.05*stageRate), 1)
			}
		}
	}
	return s
}

// writeOgg encodes the sound with oggenc. A loop is written with a little of its beginning again at the end,
// and tagged to repeat from inside, since an encoder blurs both ends of a file.
func (s *stage) writeOgg(path string) error {
	const margin = stageRate / 8
	n := len(s.sides[0])
	frames := n
	args := []string{"--quiet", "--raw", "--raw-rate", strconv.Itoa(stageRate), "--serial", "1", fmt.Sprint("--quality=", s.quality)}
	divisor := 1
	if s.halved {
		divisor, args = 2, append(args, "--resample", strconv.Itoa(stageRate/2))
	}
	if s.loops {
		frames += 2 * margin
		args = append(args, "--comment", fmt.Sprint("LOOPSTART=", margin/divisor), "--comment", fmt.Sprint("LOOPLENGTH=", n/divisor))
	} else {
		args = append(args, "--downmix")
	}
	var raw []byte
	for i := range 2 * frames {
		raw = binary.LittleEndian.AppendUint16(raw, uint16(int16(math.Round(s.sides[i%2][i/2%n]*math.MaxInt16))))
	}
	encoder := exec.Command("oggenc", append(args, "--output", path, "-")...)
	encoder.Stdin = bytes.NewReader(raw)
	if out, err := encoder.CombinedOutput(); err != nil {
		return fmt.Errorf("oggenc, of vorbis-tools: %w %s", err, out)
	}
	return nil
}
