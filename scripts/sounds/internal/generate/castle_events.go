package main

import (
	"fmt"
	"maps"
	"strings"
)

// castleSounds names every file of the demo.
func castleSounds() map[string]func() *stage {
	all := map[string]func() *stage{
		"title": titleMusic, "grounds": groundsMusic, "wake": wakeMusic, "tiptoe": tiptoeMusic, "ledger": ledgerMusic, "ending": endingMusic,
	}
	maps.Copy(all, castleAmbience)
	for name, e := range castleEvents {
		all[name] = func() *stage {
			s := newStage(e.seconds, false, 0)
			e.play(s)
			return s.room(min(e.seconds/2, 1.2), 0.1).level(e.mean, -7)
		}
	}
	for ground, tread := range treads {
		for i, size := range []float64{1, 0.9, 1.12} {
			all[fmt.Sprintf("step_%s_%d", ground, i+1)] = func() *stage {
				s := newStage(0.26+0.01*float64(i), false, 1)
				// The heel, and then the toe.
				return s.play(0, 0.18, 1, 0, tread(s, size)).play(0.055*size, 0.16, 0.45, 0, tread(s, 1.2*size)).level(-35, -15)
			}
		}
	}
	return all
}

func (s *stage) burst(hertz, sharpness, decay float64) voice {
	return s.noise(steady(hertz), sharpness).times(dying(decay))
}

// grit is a sound broken into so many grains a second.
func (s *stage) grit(v voice, rate float64) voice {
	var level float64
	return v.times(func(float64) float64 {
		if s.random.Float64() < rate/stageRate {
			level = s.between(0.3, 1.6)
		}
		level *= 1 - 2*rate/stageRate
		return level
	})
}

var treads = map[string]func(s *stage, size float64) voice{
	"stone": func(s *stage, size float64) voice { return s.burst(1700*size, 1.5, 85).plus(0.5, knock(130*size, 60)) },
	"wood": func(s *stage, size float64) voice {
		return timber(135*size, 38).plus(0.5, s.burst(1100*size, 1.2, 110))
	},
	"carpet": func(s *stage, size float64) voice { return s.burst(320*size, 1, 45).plus(0.25, knock(85*size, 45)) },
	"grass": func(s *stage, size float64) voice {
		return s.grit(s.burst(3300*size, 1, 24), 500).times(curve(0, 0, 0.025, 1)).plus(0.12, knock(90*size, 50))
	},
	"dirt": func(s *stage, size float64) voice {
		return s.grit(s.burst(1300*size, 0.9, 32), 260).plus(0.25, knock(100*size, 55))
	},
}

func (s *stage) thud(start, volume, hertz float64) *stage {
	return s.play(start, 0.5, volume, 0, timber(hertz, 16).plus(1.5, s.burst(5*hertz, 0.8, 35)))
}

func (s *stage) clink(start, volume, hertz, decay float64) *stage {
	return s.play(start, 6/decay, volume, 0, metal(hertz, decay).plus(0.8, s.burst(3500, 1, 200)))
}

// over plays a sound that swells and fades.
func (s *stage) over(start, seconds, volume float64, v voice) *stage {
	return s.play(start, seconds, volume, 0, v.times(swell(seconds)))
}

// notes plays a run, each note held until the next and the last for longer.
func (s *stage) notes(i instrument, volume, gap float64, names string) *stage {
	all := strings.Fields(names)
	for n, name := range all {
		held := gap
		if n == len(all)-1 {
			held *= 5
		}
		v, seconds := i(s, pitch(name), held)
		s.play(float64(n)*gap, min(seconds, s.seconds()-float64(n)*gap), volume, 0, v)
	}
	return s
}

// An event has a length in seconds, and a mean loudness over that length in decibels.
type event struct {
	seconds, mean float64
	play          func(s *stage)
}

var castleEvents = map[string]event{
	"door": {1.2, -26, func(s *stage) {
		s.clink(0, 0.25, 900, 60).over(0.06, 0.5, 0.5, s.creak(curve(0, 45, 0.3, 150, 0.5, 95), 620)).thud(0.6, 1, 85).clink(0.63, 0.3, 1100, 60)
	}},
	"locked": {0.8, -27, func(s *stage) {
		s.clink(0, 0.6, 720, 55).thud(0.01, 0.5, 130).clink(0.13, 0.4, 800, 55).clink(0.22, 0.6, 700, 55).thud(0.23, 0.5, 125)
	}},
	"unlock": {0.9, -27, func(s *stage) {
		s.over(0, 0.18, 0.3, s.grit(s.noise(steady(3800), 4), 90)).clink(0.2, 0.4, 1500, 70).clink(0.36, 1, 640, 30).thud(0.36, 0.5, 160)
	}},
	"portcullis": {1.8, -24, func(s *stage) {
		for link := range 9 {
			s.clink(0.04*float64(link)+s.between(0, 0.01), s.between(0.3, 0.6), s.between(520, 760), 35)
		}
		s.over(0, 0.4, 3, s.grit(s.noise(steady(190), 2), 50)).thud(0.38, 0.8, 72).clink(0.38, 0.7, 210, 5).clink(0.47, 0.3, 330, 9)
	}},
	"bookcase": {3, -24, func(s *stage) {
		s.clink(0, 0.4, 520, 40).over(0.15, 2.1, 3, s.grit(s.noise(curve(0, 210, 2.1, 110), 1.6), 70)).
			over(0.15, 2.1, 0.4, s.grit(s.noise(steady(900), 1), 120)).over(0.4, 1.2, 0.25, s.creak(curve(0, 25, 1.2, 50), 330)).thud(2.2, 0.5, 68)
	}},
	"vault": {3, -24, func(s *stage) {
		for bolt := range 3 {
			s.clink(0.26*float64(bolt), 0.8, 430-50*float64(bolt), 22).thud(0.26*float64(bolt), 0.4, 110)
		}
		s.over(0.9, 1.4, 0.7, s.creak(curve(0, 40, 0.8, 105, 1.4, 70), 380)).over(0.9, 1.4, 1, s.noise(steady(120), 2)).thud(2.25, 0.9, 55)
	}},
	"plate": {0.8, -26, func(s *stage) {
		s.over(0, 0.16, 2, s.grit(s.noise(steady(380), 1.4), 130)).thud(0.15, 1, 105).clink(0.17, 0.3, 560, 45)
	}},
	"book": {0.8, -29, func(s *stage) {
		s.over(0, 0.34, 0.8, s.grit(s.noise(curve(0, 700, 0.34, 1300), 1.2), 700)).thud(0.35, 0.4, 170).clink(0.4, 0.4, 980, 70)
	}},
	"gulp": {0.6, -27, func(s *stage) {
		s.play(0, 0.04, 0.5, 0, s.burst(1100, 2, 120)).over(0.03, 0.11, 1, pure(curve(0, 330, 0.11, 150))).play(0.17, 0.18, 0.9, 0, bubble(210))
	}},
	"dial": {0.25, -33, func(s *stage) { s.clink(0, 0.6, 1900, 120).clink(0.045, 1, 1250, 70) }},
	"page": {0.6, -32, func(s *stage) {
		s.over(0, 0.3, 1, s.grit(s.noise(curve(0, 1800, 0.3, 4500), 0.9), 350)).play(0.29, 0.12, 0.8, 0, s.burst(1500, 0.8, 50))
	}},
	"coin": {1, -29, func(s *stage) {
		for i, start := range []float64{0, 0.16, 0.27, 0.35, 0.4} {
			s.clink(start, 1/float64(i+1), 2900, 12)
		}
	}},
	"coins": {1.8, -26, func(s *stage) {
		for range 46 {
			start := s.between(0, 1.05) * s.between(0.4, 1.1)
			s.clink(start, s.between(0.2, 1)*(1.3-start), s.between(2100, 4200), s.between(14, 35))
		}
	}},
	"honk": {0.8, -22, func(s *stage) {
		for i, length := range []float64{0.15, 0.3} {
			cry := throat(curve(0, 270, 0.03, 300, 0.045, 440, length, 385), curve(0, 800, 0.06, 1150), steady(2300))
			s.play(0.22*float64(i), length, 1, 0, cry.times(steady(1).plus(0.35, pure(steady(95)))).times(curve(0, 0, 0.03, 1, length, 0.6)))
		}
	}},
	"flap": {1.1, -28, func(s *stage) {
		for beat := range 6 {
			s.over(0.15*float64(beat), 0.11, 1-0.11*float64(beat), s.noise(curve(0, 900, 0.11, 260), 1).plus(0.1, s.noise(steady(3000), 1)))
		}
	}},
	"meow": {1, -25, func(s *stage) {
		cry := throat(curve(0, 520, 0.2, 760, 0.45, 700, 0.75, 470), curve(0, 500, 0.3, 1400, 0.75, 600), curve(0, 2800, 0.3, 2100, 0.75, 1100))
		s.over(0, 0.75, 1, cry)
	}},
	"purr": {2.4, -30, func(s *stage) {
		s.over(0, 1.1, 1, s.creak(steady(26), 130)).over(1.15, 1, 0.6, s.creak(steady(22), 170))
	}},
	"sneeze": {1.9, -23, func(s *stage) {
		for i, hertz := range []float64{150, 190} {
			s.over(0.48*float64(i), 0.36, 0.3, throat(curve(0, hertz, 0.36, 1.35*hertz), steady(780), steady(1250)).plus(0.7, s.noise(steady(1200), 2)))
		}
		s.play(1.02, 0.2, 1.3, 0, s.burst(3300, 1.4, 11)).
			play(1.12, 0.42, 1.1, 0, throat(curve(0, 310, 0.42, 140), steady(360), curve(0, 1700, 0.15, 850)).times(curve(0, 0, 0.04, 1, 0.42, 0)))
	}},
	"snore": {2.6, -28, func(s *stage) {
		s.over(0, 1.1, 1, s.creak(curve(0, 28, 1.1, 42), 260).plus(0.3, s.noise(steady(700), 2))).
			over(1.3, 1, 0.1, s.noise(steady(1800), 1.5).plus(0.9, pure(curve(0, 1300, 1, 800))))
	}},
	"munch": {1.1, -29, func(s *stage) {
		for bite := range 4 {
			s.play(0.23*float64(bite), 0.18, 1/(1+0.5*float64(bite)), 0, s.grit(s.burst(1900-300*float64(bite), 1, 20), 170).plus(0.15, knock(120, 40)))
		}
	}},
	"splash": {1.3, -26, func(s *stage) {
		s.play(0, 0.2, 0.8, 0, bubble(170)).play(0.02, 0.8, 1, 0, s.grit(s.burst(2000, 0.7, 6), 600))
		for range 22 {
			s.play(s.between(0.08, 0.85), 0.15, s.between(0.04, 0.2), 0, bubble(s.between(450, 1700)))
		}
	}},
	"throw": {0.55, -29, func(s *stage) {
		s.over(0, 0.36, 1, s.noise(curve(0, 400, 0.16, 1500, 0.36, 500), 3).times(swell(0.36)))
	}},
	"flame": {1.2, -28, func(s *stage) {
		s.play(0, 0.14, 0.4, 0, s.grit(s.burst(3600, 1.5, 14), 400)).
			play(0.1, 0.95, 2, 0, s.noise(curve(0, 160, 0.15, 620, 0.9, 200), 1.2).times(curve(0, 0, 0.12, 1, 0.4, 0.35, 0.95, 0)))
	}},
	"snap": {0.7, -30, func(s *stage) {
		s.over(0, 0.2, 0.2, s.creak(curve(0, 60, 0.2, 240), 1300)).play(0.2, 0.05, 1.5, 0, s.burst(2600, 1, 130)).
			play(0.2, 0.35, 0.5, 0, struck(196, 16, 2, 3, 4, 5))
	}},
	"squelch": {0.7, -29, func(s *stage) {
		s.over(0, 0.38, 1, s.grit(s.noise(curve(0, 450, 0.2, 1500, 0.38, 700), 5), 110)).play(0.34, 0.15, 0.3, 0, bubble(330))
	}},
	"pepper": {0.8, -32, func(s *stage) {
		for shake := range 3 {
			s.over(0.19*float64(shake), 0.11, 1, s.grit(s.noise(steady(5200), 2), 900))
		}
	}},
	"cork": {0.7, -29, func(s *stage) {
		s.over(0, 0.22, 0.15, s.creak(curve(0, 300, 0.22, 620), 1500)).play(0.27, 0.2, 1, 0, bubble(380).plus(0.5, s.burst(1500, 1, 200)))
	}},
	"clank": {1.2, -26, func(s *stage) {
		s.clink(0, 1, 340, 9).clink(0.11, 0.5, 610, 14).clink(0.19, 0.35, 890, 18).thud(0, 0.4, 120)
	}},
	"whistle": {1, -26, func(s *stage) {
		for i, length := range []float64{0.14, 0.5} {
			pea := pure(steady(2350).plus(110, pure(steady(36)))).times(steady(1).plus(0.4, pure(steady(36))))
			s.play(0.22*float64(i), length, 1, 0, pea.plus(0.25, s.noise(steady(2400), 3)).times(curve(0, 0, 0.02, 1)))
		}
	}},
	"ghost": {2.8, -26, func(s *stage) {
		s.over(0, 1.7, 1, throat(curve(0, 220, 0.7, 370, 1.7, 196).plus(7, pure(steady(5.5))), steady(330), steady(700)).
			plus(0.3, s.noise(steady(700), 4))).room(1.6, 0.4)
	}},
	"bell": {4, -27, func(s *stage) {
		s.play(0, 4, 1, 0, ringing(mode{196, 0.6, 0.9}, mode{392, 1, 1.2}, mode{393.5, 0.4, 1.2}, mode{466, 0.7, 1.6}, mode{588, 0.3, 2.2},
			mode{784, 0.8, 2}, mode{1180, 0.4, 3.5}, mode{1630, 0.25, 6}, mode{2130, 0.15, 9}))
	}},
	"fanfare": {2, -24, func(s *stage) { s.notes(horn, 0.6, 0.13, "D4 G4 B4 D5 G5").notes(celesta, 0.3, 0.13, "D5 G5 B5 D6 G6") }},
}
