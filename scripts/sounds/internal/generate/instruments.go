package main

import "math"

// An instrument gives a note that is held for so many seconds, and says how long it sounds in all.
// At one volume, all are about as loud as each other.
type instrument func(s *stage, hertz, held float64) (v voice, seconds float64)

// plucked is a string plucked at a share of its length. Its harmonics fall off by tilt, and the higher die sooner.
func plucked(place, tilt, decay, dulling, ring float64) instrument {
	return func(s *stage, hertz, held float64) (voice, float64) {
		var modes []mode
		var power float64
		for n := 1.0; n <= 24; n++ {
			f := n * hertz * math.Sqrt(1+0.00004*n*n)
			volume := sine(n*place/2) / math.Pow(n, tilt) * (1 + peak(f, 220, 80) + 0.6*peak(f, 520, 200))
			fade := decay + dulling*math.Pow(f/1000, 1.3)
			// A string swings in two planes, which beat gently.
			modes = append(modes, mode{f, volume, 1.3 * fade}, mode{f * s.between(1.0005, 1.0015), 0.4 * volume, 0.6 * fade})
			power += volume * volume
		}
		damped := curve(0, 0, 0.002, 1/math.Sqrt(power), held+ring/2, 1/math.Sqrt(power), held+ring, 0)
		return ringing(modes...).times(damped).plus(0.12, s.noise(steady(1800), 1).times(dying(120))), held + ring
	}
}

var (
	harp        = plucked(0.32, 1.5, 1.3, 2.2, 1.6)
	cittern     = plucked(0.17, 1.1, 2.6, 3, 0.35)
	harpsichord = plucked(0.09, 0.8, 2, 1.1, 0.12)
	pizzicato   = plucked(0.28, 1.3, 4.5, 9, 0.4)
)

// blown is a wind instrument. Its upper harmonics come in after the first, and its vibrato later still.
func blown(attack, vibrato, breath float64, harmonic func(n, hertz float64) float64) instrument {
	return func(s *stage, hertz, held float64) (voice, float64) {
		const release = 0.07
		var power float64
		for n := 1.0; n*hertz < 7000 && n <= 40; n++ {
			power += math.Pow(harmonic(n, n*hertz), 2)
		}
		held, speed := max(held-0.035, 2*attack), s.between(4.8, 5.6)
		shake := func(t float64) float64 { return min(max(t-0.18, 0)*2.5, 1) * sine(speed*t) }
		pitched := tone(func(t float64) float64 { return hertz * (1 + vibrato*shake(t) - 0.008*math.Exp(-45*t)) },
			func(n, f, t float64) float64 { return harmonic(n, f) / math.Sqrt(power) * min(t/(attack*(1+n/6)), 1) })
		air := s.noise(steady(max(2*hertz, 900)), 2.5).times(steady(1).plus(3, dying(35)))
		loudness := curve(0, 0, attack, 0.9, (attack+held)/2, 1, held, 0.8, held+release, 0)
		return pitched.plus(breath, air).times(loudness).times(steady(1).plus(0.08, shake)), held + release
	}
}

var (
	pipe = blown(0.025, 0.003, 0.06, func(n, _ float64) float64 {
		return math.Pow(n, -2) * (0.35 + 0.65*math.Mod(n, 2))
	})
	oboe = blown(0.025, 0.004, 0.02, func(n, f float64) float64 {
		return (0.3/n + peak(f, 1150, 400) + 0.3*peak(f, 2900, 600)) / math.Sqrt(n)
	})
	bassoon = blown(0.022, 0.002, 0.02, func(n, f float64) float64 {
		return 0.35/(n*n) + peak(f, 480, 160) + 0.25*peak(f, 1150, 250)
	})
	clarinet = blown(0.03, 0.001, 0.025, func(n, f float64) float64 {
		return (0.1 + 0.9*math.Mod(n, 2)) / n * peak(f, 0, 2200)
	})
	horn    = blown(0.04, 0.002, 0.015, func(n, f float64) float64 { return peak(f, 500, 750) / math.Sqrt(n) })
	spectre = blown(0.22, 0.012, 0.05, func(n, _ float64) float64 { return math.Pow(n, -4) })
)

// viols are three bowed strings on one note.
func viols(s *stage, hertz, held float64) (voice, float64) {
	const attack, release = 0.3, 0.5
	section := steady(0)
	for _, cents := range []float64{-6, 0.5, 5} {
		f, speed, phase := hertz*math.Exp2(cents/1200), s.between(4.5, 6), s.between(0, 1)
		section = section.plus(0.5, tone(func(t float64) float64 { return f * (1 + 0.0025*sine(speed*t+phase)) },
			func(n, f, _ float64) float64 { return peak(f, 300, 1300) / n }))
	}
	return section.times(curve(0, 0, attack, 1, max(held, attack+0.01), 0.9, held+release, 0)), held + release
}

func celesta(_ *stage, hertz, _ float64) (voice, float64) {
	return ringing(mode{hertz, 1.1, 1.9}, mode{hertz * 1.002, 0.3, 1.3}, mode{2 * hertz, 0.12, 4},
		mode{4.01 * hertz, 0.22, 7}, mode{6.3 * hertz, 0.08, 22}), 3.2
}

func tabor(s *stage, _, _ float64) (voice, float64) {
	return knock(92, 13).plus(0.4, struck(150, 22, 1.59, 2.14)).plus(0.3, s.noise(steady(1400), 0.8).times(dying(30))), 0.45
}

func tambourine(s *stage, _, _ float64) (voice, float64) {
	return s.noise(steady(7500), 3).times(dying(22)).plus(0.1, metal(s.between(4900, 5200), 25)), 0.25
}

func woodblock(s *stage, _, _ float64) (voice, float64) {
	return struck(s.between(880, 900), 55, 1.72, 2.9), 0.15
}
