package main

import "strings"

// sounds names every file that is made.
var sounds = map[string]func() *track{
	"theme":   theme,
	"pickup":  func() *track { return run("E5 B5", 0.07, 0.45, chime) },
	"success": func() *track { return run("D5 F#5 A5 D6", 0.1, 0.7, chime) },
	"failure": func() *track { return run("F4 E4 D#4 D4", 0.16, 0.6, lute) },
	"coins":   func() *track { return run("E7 B6 G7 D7 E7 A7", 0.055, 0.35, chime) },
	"click": func() *track {
		return newTrack(effectRate, 0.06, 0.25).play(0, 0.06, 1, knock(620, 70))
	},
	"door": func() *track {
		return newTrack(effectRate, 0.6, 0.5).
			play(0, 0.28, 0.12, reed(95, 260)).
			play(0.3, 0.3, 1, knock(70, 16)).
			play(0.3, 0.2, 1, hiss(0.15, 25))
	},
	"unlock": func() *track {
		return newTrack(effectRate, 0.4, 0.45).
			play(0, 0.06, 0.6, hiss(0.9, 70)).
			play(0.14, 0.06, 0.7, hiss(0.7, 60)).
			play(0.14, 0.25, 0.2, chime(1400)).
			play(0.16, 0.2, 1, knock(190, 28))
	},
	"splash": func() *track {
		return newTrack(effectRate, 0.7, 0.45).
			play(0, 0.15, 0.6, knock(210, 22)).
			play(0.03, 0.67, 1, hiss(0.45, 7)).
			play(0.3, 0.08, 0.2, knock(700, 40)).
			play(0.43, 0.08, 0.12, knock(950, 40))
	},
	"flame": func() *track {
		return newTrack(effectRate, 0.7, 0.4).play(0, 0.1, 0.4, hiss(0.8, 30)).play(0.06, 0.64, 2, hiss(0.07, 5))
	},
	"sneeze": func() *track {
		return newTrack(effectRate, 0.8, 0.5).
			play(0, 0.22, 0.15, reed(170, 500)).
			play(0.3, 0.45, 1, hiss(0.7, 9)).
			play(0.38, 0.3, 0.15, reed(300, -520))
	},
	"honk": func() *track {
		return newTrack(effectRate, 0.5, 0.45).play(0, 0.14, 0.8, reed(350, 500)).play(0.2, 0.28, 1, reed(430, -220))
	},
}

// run plays notes one after another, each ringing on for so many seconds.
func run(notes string, gap, ring float64, instrument func(float64) voice) *track {
	names := strings.Fields(notes)
	tr := newTrack(effectRate, gap*float64(len(names))+ring, 0.4)
	for i, note := range names {
		tr.play(gap*float64(i), ring, 1, instrument(pitch(note)))
	}
	return tr
}
