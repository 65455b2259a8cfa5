package main

import "math"

const ambiencePeak = -15

func place(seconds float64) *stage {
	s := newStage(seconds, true, -1)
	s.halved = true
	return s
}

// scatter calls add about so many times a second, at uneven times through the loop.
func (s *stage) scatter(rate float64, add func(start float64)) *stage {
	count := math.Ceil(rate * s.seconds())
	for i := range int(count) {
		add((float64(i) + s.between(0, 1)) * s.seconds() / count)
	}
	return s
}

// air is a bed of noise, in overlapping gusts on each side.
func (s *stage) air(volume, hertz, sharpness, gustiness float64) *stage {
	const gusts = 8
	length := 2 * s.seconds() / gusts
	for i := range 2 * gusts {
		vary := func() float64 { return 1 + gustiness*s.between(-1, 1) }
		sweep := curve(0, hertz*vary(), length/2, hertz*vary(), length, hertz*vary())
		s.play(float64(i)*length/4, length, volume*vary(), float64(i%2)*1.6-0.8, s.noise(sweep, sharpness).band(sweep, 1).times(swell(length)))
	}
	return s
}

func (s *stage) fire(volume, pan float64) *stage {
	return s.air(1.6*volume, 140, 1.2, 0.3).scatter(9, func(start float64) {
		crack := s.noise(steady(s.between(1200, 5000)), 1.5).times(dying(s.between(150, 500)))
		s.play(start, 0.04, 2.6*volume*math.Pow(s.between(0.25, 1), 3), pan+s.between(-0.2, 0.2), crack)
	})
}

func (s *stage) water(volume, pan float64) *stage {
	return s.scatter(0.8, func(start float64) {
		length, side := s.between(0.9, 1.7), pan+s.between(-0.4, 0.4)
		s.play(start, length, 0.7*volume, side, s.noise(curve(0, 350, length, 900), 1.5).times(swell(length)).times(swell(length)))
		for range 9 {
			s.play(start+length*s.between(0.3, 0.9), 0.15, volume*s.between(0.05, 0.35), side, bubble(s.between(350, 1100)))
		}
	})
}

func (s *stage) birds(volume, rate float64) *stage {
	return s.scatter(rate, func(start float64) {
		pan, hertz, loud := s.between(-0.9, 0.9), s.between(2400, 3900), volume*s.between(0.35, 1)
		length, glide := s.between(0.05, 0.13), s.between(0.7, 1.35)
		for range 3 + s.random.IntN(5) {
			chirp := pure(curve(0, hertz, length/3, hertz*1.12, length, hertz*glide))
			s.play(start, length, loud, pan, chirp.times(swell(length)))
			start, hertz = start+length*s.between(1.3, 1.9), hertz*s.between(0.93, 1.06)
		}
	})
}

func (s *stage) drips(volume, rate float64) *stage {
	return s.scatter(rate, func(start float64) {
		s.play(start, 0.15, volume*s.between(0.3, 1), s.between(-0.8, 0.8), bubble(s.between(800, 1700)))
	})
}

func (s *stage) clock(volume, pan float64) *stage {
	for second := range int(s.seconds()) {
		s.play(float64(second)+0.5, 0.1, volume, pan, timber(float64(1150-230*(second%2)), 90))
	}
	return s
}

func (s *stage) settling(volume, rate float64) *stage {
	return s.scatter(rate, func(start float64) {
		length := s.between(0.4, 0.9)
		s.play(start, length, volume, s.between(-0.8, 0.8), s.creak(curve(0, 18, length, s.between(30, 60)), s.between(280, 460)).times(swell(length)))
	})
}

func (s *stage) pot(volume, pan float64) *stage {
	return s.scatter(11, func(start float64) {
		s.play(start, 0.15, volume*s.between(0.15, 1), pan, bubble(s.between(160, 520)))
	})
}

func (s *stage) crickets(volume float64) *stage {
	for i, hertz := range []float64{4300, 4750} {
		s.scatter(1.3+0.4*float64(i), func(start float64) {
			for pulse := range 4 {
				s.play(start+0.034*float64(pulse), 0.024, volume/float64(i+1), 1.3*float64(i)-0.6, pure(steady(hertz)).times(swell(0.024)))
			}
		})
	}
	return s
}

func (s *stage) owl(start, volume float64) *stage {
	for _, hoot := range [][2]float64{{0, 0.45}, {1, 0.14}, {1.25, 0.8}} {
		s.play(start+hoot[0], hoot[1], volume, 0.6, pure(curve(0, 390, hoot[1]/4, 430, hoot[1], 370)).times(swell(hoot[1])))
	}
	return s
}

var castleAmbience = map[string]func() *stage{
	"amb_gate": func() *stage {
		return place(22).air(0.5, 420, 1.3, 0.5).water(0.6, 0).birds(0.16, 0.14).level(-37, ambiencePeak)
	},
	"amb_garden": func() *stage {
		return place(26).air(0.06, 1900, 0.8, 0.5).air(0.25, 350, 1.2, 0.4).water(0.15, 0.4).birds(0.22, 0.5).room(0.7, 0.08).level(-39, ambiencePeak)
	},
	"amb_evening": func() *stage {
		return place(24).air(0.25, 330, 1.4, 0.4).crickets(0.13).owl(9, 0.2).room(1.2, 0.12).level(-39, ambiencePeak)
	},
	"amb_kitchen": func() *stage {
		return place(16).fire(0.4, -0.4).pot(0.25, 0.4).room(0.6, 0.15).level(-37, ambiencePeak)
	},
	"amb_cellar": func() *stage {
		return place(22).air(0.5, 110, 3, 0.25).drips(0.45, 0.55).room(3, 0.45).level(-37, ambiencePeak)
	},
	"amb_hall": func() *stage {
		return place(18).air(0.2, 260, 2, 0.3).fire(0.25, 0.3).room(2.4, 0.35).level(-40, ambiencePeak)
	},
	"amb_gallery": func() *stage {
		return place(22).air(0.3, 520, 14, 0.3).air(0.25, 200, 1.5, 0.4).settling(0.2, 0.1).room(1.9, 0.3).level(-40, ambiencePeak)
	},
	"amb_bedchamber": func() *stage {
		return place(16).fire(0.3, 0.5).air(0.07, 640, 12, 0.2).room(0.5, 0.1).level(-41, ambiencePeak)
	},
	"amb_library": func() *stage {
		return place(20).air(0.15, 180, 1.5, 0.2).clock(0.22, -0.4).settling(0.09, 0.05).room(0.8, 0.15).level(-43, ambiencePeak)
	},
	"amb_treasury": func() *stage {
		return place(20).air(0.4, 147, 12, 0.04).air(0.12, 441, 25, 0.02).drips(0.12, 0.15).room(3.2, 0.4).level(-40, ambiencePeak)
	},
}
