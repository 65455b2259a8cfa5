package mixer

import (
	"math"
	"sync"
)

// A filter holds a windowed sinc at several offsets between two frames of a source.
type filter struct {
	taps, phases int
	weights      []float32
}

var filters sync.Map // by the source's rate

func filterFor(rate int) *filter {
	if made, found := filters.Load(rate); found {
		return made.(*filter)
	}
	const reach, mostPhases, passed = 12, 1024, 0.92
	common, rest := rate, Rate
	for rest != 0 {
		common, rest = rest, common%rest
	}
	// What the mixer's rate cannot hold must go, or it would come back as other notes.
	band := min(float64(Rate)/float64(rate), 1)
	half := int(math.Ceil(reach / band))
	f := &filter{taps: 2 * half, phases: min(Rate/common, mostPhases)}
	f.weights = make([]float32, f.taps*f.phases)
	for phase := range f.phases {
		weights, total := f.weights[phase*f.taps:][:f.taps], float32(0)
		for i := range weights {
			x := math.Pi * (float64(i-half+1) - float64(phase)/float64(f.phases))
			blackman := 0.42 + 0.5*math.Cos(x/float64(half)) + 0.08*math.Cos(2*x/float64(half))
			sinc := band * passed
			if x != 0 {
				sinc = math.Sin(x*band*passed) / x
			}
			weights[i] = float32(sinc * blackman)
			total += weights[i]
		}
		for i := range weights {
			weights[i] /= total
		}
	}
	filters.Store(rate, f)
	return f
}

// A resampler gives a playhead's frames at the mixer's rate.
type resampler struct {
	playhead *playhead
	rate     int
	// filter is nil if the rates are the same.
	filter *filter
	// The next frame is filtered from those of held that begin at the sample at, and lies part/Rate of
	// a frame past their middle.
	held     []float32
	at, part int
	ended    bool
}

func newResampler(p *playhead, rate int) *resampler {
	r := &resampler{playhead: p, rate: rate}
	if rate != Rate {
		r.filter = filterFor(rate)
		r.held = make([]float32, r.filter.taps-2) // silence before the beginning
	}
	return r
}

// hold makes sure of so many samples from at on, and returns false if the sound ends first.
func (r *resampler) hold(samples int) bool {
	for len(r.held)-r.at < samples {
		if r.ended {
			return false
		}
		block := r.playhead.next()
		if r.ended = len(block) == 0; r.ended && r.filter != nil {
			block = make([]float32, r.filter.taps) // silence after the end
		}
		r.held, r.at = append(append(r.held[:0], r.held[r.at:]...), block...), 0
	}
	return true
}

// read fills out, or less of it at the end, and returns how many samples it gave.
func (r *resampler) read(out []float32) int {
	f := r.filter
	if f == nil {
		r.hold(len(out))
		n := copy(out, r.held[r.at:])
		r.at += n
		return n
	}
	for i := 0; i < len(out); i += 2 {
		if !r.hold(2 * f.taps) {
			return i
		}
		var left, right float32
		in := r.held[r.at:][:2*f.taps]
		for tap, weight := range f.weights[r.part*f.phases/Rate*f.taps:][:f.taps] {
			left += weight * in[2*tap]
			right += weight * in[2*tap+1]
		}
		out[i], out[i+1] = left, right
		r.part += r.rate
		r.at, r.part = r.at+2*(r.part/Rate), r.part%Rate
	}
	return len(out)
}
