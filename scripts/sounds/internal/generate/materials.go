package main

import (
	"math"
	"math/cmplx"
)

// curve joins points, given as time and value in turn, with straight lines.
func curve(points ...float64) voice {
	return func(t float64) float64 {
		for i := 2; i < len(points); i += 2 {
			if t < points[i] {
				return points[i-1] + (points[i+1]-points[i-1])*(t-points[i-2])/(points[i]-points[i-2])
			}
		}
		return points[len(points)-1]
	}
}

func steady(value float64) voice { return curve(0, value) }

func dying(rate float64) voice { return func(t float64) float64 { return math.Exp(-rate * t) } }

// swell rises and falls over so many seconds.
func swell(seconds float64) voice { return func(t float64) float64 { return sine(t / seconds / 2) } }

func (v voice) times(other voice) voice { return func(t float64) float64 { return v(t) * other(t) } }

func (v voice) plus(volume float64, other voice) voice {
	return func(t float64) float64 { return v(t) + volume*other(t) }
}

// band keeps what lies around a frequency; the greater the sharpness, the narrower.
func (v voice) band(hertz voice, sharpness float64) voice {
	var low, middle float64
	return func(t float64) float64 {
		g := math.Tan(math.Pi * hertz(t) / stageRate)
		out := (middle + g*(v(t)-low)) / (1 + g*(g+1/sharpness))
		middle, low = 2*out-middle, low+2*g*out
		return out / math.Sqrt(sharpness)
	}
}

// noise is a band of noise.
func (s *stage) noise(hertz voice, sharpness float64) voice {
	return voice(func(float64) float64 { return s.random.NormFloat64() }).band(hertz, sharpness)
}

// A mode is one way in which a thing rings.
type mode struct{ hertz, volume, decay float64 }

func ringing(modes ...mode) voice {
	var states, turns []complex128
	for _, m := range modes {
		if m.hertz < stageRate*0.4 {
			states = append(states, complex(m.volume, 0))
			turns = append(turns, cmplx.Exp(complex(-m.decay, 2*math.Pi*m.hertz)/stageRate))
		}
	}
	return func(float64) (sum float64) {
		for i := range states {
			states[i] *= turns[i]
			sum += imag(states[i])
		}
		return sum
	}
}

// struck is a thing whose overtones are at those ratios, each softer and shorter than the last.
func struck(hertz, decay float64, ratios ...float64) voice {
	modes := []mode{{hertz, 1, decay}}
	for i, ratio := range ratios {
		modes = append(modes, mode{hertz * ratio, 1.2 / float64(i+2), decay * math.Sqrt(ratio)})
	}
	return ringing(modes...)
}

func timber(hertz, decay float64) voice { return struck(hertz, decay, 1.59, 2.31, 3.17, 4.4, 6.3) }
func metal(hertz, decay float64) voice  { return struck(hertz, decay, 1.47, 2.09, 2.56, 3.39, 4.83) }

// tone is a held sound whose pitch may move, with the volume of each harmonic given by its number and frequency.
func tone(hertz voice, harmonic func(n, hertz, t float64) float64) voice {
	const highest = 7000
	var cycles float64
	return func(t float64) (sum float64) {
		f := hertz(t)
		cycles += f / stageRate
		step := cmplx.Rect(1, 2*math.Pi*cycles)
		for n, z := 1.0, step; n*f < highest && n <= 40; n, z = n+1, z*step {
			sum += imag(z) * harmonic(n, n*f, t) * min((highest-n*f)/1000, 1)
		}
		return sum
	}
}

func pure(hertz voice) voice {
	var cycles float64
	return func(t float64) float64 {
		cycles += hertz(t) / stageRate
		return sine(cycles)
	}
}

// peak is a resonance: 1 at its centre, and a half at width from it.
func peak(hertz, centre, width float64) float64 {
	off := (hertz - centre) / width
	return 1 / (1 + off*off)
}

// throat is a creature's voice, whose vowel is its two resonances.
func throat(hertz, first, second voice) voice {
	return tone(hertz, func(n, f, t float64) float64 {
		return (peak(f, first(t), 180) + 0.7*peak(f, second(t), 260) + 0.25*peak(f, 3200, 500)) / math.Sqrt(n)
	})
}

// bubble is a drop of water: its pitch rises as it dies.
func bubble(hertz float64) voice {
	return pure(curve(0, hertz, 0.1, 2.1*hertz)).times(dying(25 + hertz/40))
}

// creak is wood that sticks and slips so many times a second.
func (s *stage) creak(slips voice, hertz float64) voice {
	var due, pulse float64
	pulses := voice(func(t float64) float64 {
		pulse = 0
		if due -= slips(t) / stageRate; due <= 0 {
			due, pulse = s.between(0.94, 1.06), s.between(30, 50)
		}
		return pulse
	})
	again := voice(func(float64) float64 { return pulse })
	return pulses.band(steady(hertz), 14).plus(0.5, again.band(steady(2.3*hertz), 10))
}
