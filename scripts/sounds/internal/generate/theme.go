package main

import "strings"

// themeBars is a slow jig in D Dorian, six beats to the bar. In a tune "-" holds a note and "." rests.
var themeBars = []struct{ chord, tune string }{
	{"D3 A3 F4", "D5 - E5 F5 - A5"},
	{"C3 G3 E4", "G5 - E5 C5 - ."},
	{"D3 A3 F4", "D5 - E5 F5 E5 D5"},
	{"A2 E3 C4", "A4 - - - . ."},
	{"F3 C4 A4", "F5 - G5 A5 - C6"},
	{"G3 D4 B4", "B5 - G5 D5 - ."},
	{"A2 E3 C#4", "E5 F5 G5 E5 - C#5"},
	{"D3 A3 F4", "D5 - - - . ."},
	{"F3 C4 A4", "A5 . A5 C6 - A5"},
	{"C3 G3 E4", "G5 . G5 E5 - C5"},
	{"G3 D4 B4", "D5 G5 A5 B5 - G5"},
	{"A2 E3 C4", "A5 - - E5 - ."},
	{"A#2 F3 D4", "F5 - D5 A#4 - D5"},
	{"C3 G3 E4", "E5 - G5 C5 - ."},
	{"A2 E3 C#4", "A4 C#5 E5 G5 F5 E5"},
	{"D3 A3 F4", "D5 - - - . ."},
	// The pipe rests for four bars, so that the loop tires the ear less.
	{"D3 A3 F4", ""},
	{"C3 G3 E4", ""},
	{"A#2 F3 D4", ""},
	{"A2 E3 C#4", ""},
}

func theme() *track {
	const beat = 0.27
	picking := [...]int{0, 1, 2, 1, 2, 1}
	const bar = beat * float64(len(picking))
	tr := newTrack(musicRate, bar*float64(len(themeBars)), 0.45)
	for i, b := range themeBars {
		start, chord := bar*float64(i), strings.Fields(b.chord)
		tr.play(start, bar, 0.5, lute(pitch(chord[0])/2))
		tr.play(start, 0.3, 0.25, knock(80, 14))
		tr.play(start+3*beat, 0.15, 0.12, hiss(0.6, 30))
		for step, note := range picking {
			tr.play(start+beat*float64(step), 4*beat, 0.45, lute(pitch(chord[note])))
		}
		playTune(tr, start, beat, strings.Fields(b.tune))
	}
	return tr.echo(1.5*beat, 0.2).echo(0.083, 0.15)
}

func playTune(tr *track, start, beat float64, tune []string) {
	for step, note := range tune {
		if note == "-" || note == "." {
			continue
		}
		held := 1
		for step+held < len(tune) && tune[step+held] == "-" {
			held++
		}
		tr.play(start+beat*float64(step), beat*float64(held), 0.3, recorder(pitch(note)))
	}
}
