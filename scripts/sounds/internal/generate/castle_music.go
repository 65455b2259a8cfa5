package main

import "slices"

const musicMean, musicPeak = -24, -5

// Wren's theme is a waltz. The title has it plain, the cellar in the minor, and the ending in triumph.
var (
	wren = passage{
		"G: D5 - G5 - A5 B5", "D: A5 - - F#5 D5 -", "Em: E5 - G5 - A5 B5", "Bm: F#5 - - - D5 -",
		"C: E5 - - F#5 G5 E5", "G: D5 - B4 - G4 -", "Am: A4 B4 C5 - E5 -", "D: D5 - - - . .",
		"G: D5 - G5 - A5 B5", "D: A5 - - F#5 D5 -", "Em: E5 - G5 - B5 -", "C: C6 - - - B5 A5",
		"G: B5 - G5 - D5 -", "C: E5 - G5 - C6 -", "D: B5 - - A5 F#5 -", "G: G5 - - - . .",
	}
	wrenAway = passage{
		"Em: B4 - E5 - F#5 G5", "B7: F#5 - D#5 - B4 -", "Em: G5 - - F#5 E5 -", "D: A5 - - - F#5 -",
		"C: G5 - E5 - C5 -", "F: A4 - C5 - F5 -", "Am: E5 - - D5 C5 -", "D7: D5 - F#5 - A5 -",
	}
)

func titleMusic() *stage {
	rippling, bass := backing(harp, 0.45, -0.45, "R 1 2 3 4 2"), backing(pizzicato, 0.6, 0.1, "R - - . . .")
	bowed := backing(viols, 0.16, 0.4, "C - - - - -")
	return perform(6, 0.27,
		with(passage{"G:", "Em:", "C:", "D:"}, rippling),
		with(wren, rippling, bass, tune(pipe, 0.55, 0.2, 0)),
		with(wrenAway, bass, bowed, backing(cittern, 0.25, -0.4, ". . C - C -"), tune(oboe, 0.45, 0.1, 0)),
		with(wren, rippling, bass, bowed, tune(pipe, 0.5, 0.2, 0), descant(clarinet, 0.28, -0.2, -1), tune(celesta, 0.1, 0.6, 0)),
	).room(1.9, 0.2).level(musicMean, musicPeak)
}

// groundsMusic is a jig.
func groundsMusic() *stage {
	first := passage{
		"D: A4 D5 D5 F#5 - D5", "G: G5 - B5 A5 - G5", "D: F#5 - D5 A4 - D5", "C: E5 - C5 G4 - .",
		"D: A4 D5 D5 F#5 - A5", "G: B5 - G5 D5 - G5", "A: E5 F#5 G5 A5 - C#5", "D: D5 - - . . .",
	}
	second := passage{
		"Bm: F#5 - B5 B5 A5 F#5", "G: G5 - D5 B4 - D5", "D: A5 - F#5 D5 E5 F#5", "A: E5 - - A4 - .",
		"Bm: B4 D5 F#5 B5 - A5", "G: G5 A5 B5 D5 - G5", "A: A5 G5 E5 C#5 - E5", "D: D5 - - . . .",
	}
	rest := passage{
		"G: B4 - - - - -", "D: A4 - - F#4 - -", "Em: G4 - - B4 - -", "Bm: F#4 - - - - .",
		"G: G4 - - B4 - -", "D: D5 - - A4 - -", "C: G4 - - E4 - -", "A: A4 - - - - .",
	}
	bass, picked := backing(pizzicato, 0.65, 0, "R - . F - ."), backing(harp, 0.35, -0.45, "1 2 3 4 3 2")
	strummed := backing(cittern, 0.22, -0.45, "C - C C - C")
	drums := slices.Concat(backing(tabor, 0.35, 0.1, "R . . . . R"), backing(tambourine, 0.09, 0.55, ". . . R . ."))
	return perform(6, 0.205,
		with(first, bass, strummed, tune(harp, 0.6, 0.3, 0)),
		with(first, bass, strummed, drums, tune(pipe, 0.5, 0.25, 0)),
		with(second, bass, picked, tune(oboe, 0.4, 0.15, 0)),
		with(second, bass, strummed, drums, tune(pipe, 0.45, 0.3, 0), descant(clarinet, 0.28, -0.15, -1)),
		with(rest, picked, backing(viols, 0.25, 0.2, "R - - - - -"), tune(clarinet, 0.4, 0.3, 0)),
		with(first, bass, backing(cittern, 0.22, -0.45, ". . C . . C"), tune(bassoon, 0.5, 0.25, -2)),
		with(second, bass, picked, drums, tune(pipe, 0.45, 0.3, 0), tune(cittern, 0.3, -0.1, -1)),
		with(rest, picked, bass),
	).room(1.2, 0.15).level(musicMean, musicPeak)
}

// wakeMusic is a funeral march that cannot keep a straight face.
func wakeMusic() *stage {
	march := passage{
		"Cm: C3 - . C3 C3 - Eb3 -", "G: D3 - . B2 G2 - . .", "Cm: C3 - . Eb3 G3 - Eb3 -", "Fm G: Ab3 - F3 - G3 - . .",
		"Ab: Ab3 - . Ab3 C4 - Ab3 -", "Eb: G3 - . Eb3 Bb2 - . .", "Fm G: F3 Ab3 G3 F3 D3 - B2 -", "Cm: C3 - . G2 C3 . . .",
	}
	supper := passage{
		"Eb: G4 Ab4 Bb4 . Bb4 . G4 .", "Bb: F4 G4 F4 . D4 . Bb3 .", "Ab: C4 Eb4 Ab4 . C5 - Ab4 .", "Eb: Bb4 - G4 - Eb4 - . .",
		"Fm: F4 G4 Ab4 . C5 . Ab4 .", "Cm: G4 - Eb4 . C4 . Eb4 .", "D7: F#4 . A4 . C5 - A4 .", "G: G4 - D4 - B3 - . .",
	}
	tread := slices.Concat(backing(pizzicato, 0.55, 0, "R - . . R - . ."), backing(tabor, 0.35, -0.1, "R . . . . . . R"))
	chords := backing(harpsichord, 0.2, -0.45, ". . C . . . C .")
	return perform(8, 0.35,
		with(march, tread, chords, tune(bassoon, 0.6, 0.25, 0)),
		with(supper, backing(bassoon, 0.3, 0.25, "R . F . R . F ."), backing(harpsichord, 0.28, -0.45, "1 3 2 3 1 3 2 3"), tune(pipe, 0.45, 0.3, 1)),
		with(march, tread, chords, backing(viols, 0.14, 0.5, "C - - - C - - -"), tune(oboe, 0.42, 0.15, 2)),
		with(supper, tread, tune(harpsichord, 0.45, -0.3, 0), descant(clarinet, 0.25, 0.35, 0)),
	).room(2.2, 0.2).level(musicMean, musicPeak)
}

func tiptoeMusic() *stage {
	creeping := passage{
		"Am: A4 . C5 . E5 . D#5 E5", "Am: . . C5 . A4 . . .", "Dm: D5 . F5 . A5 . G#5 A5", "Am: . . E5 . C5 . . .",
		"F: F5 . . E5 F5 . A5 .", "B7: F#5 . . D#5 B4 . . .", "E: E5 . D5 . B4 . G#4 .", "Am: A4 . . E4 A4 . . .",
	}
	listening := passage{
		"Dm: F4 - - - A4 - D5 -", "Am: C5 - - B4 A4 - . .", "Bb: Bb4 - - - D5 - F5 -", "E: E5 - - - G#4 - . .",
		"F: A4 - C5 - F5 - - E5", "Dm: D5 - A4 - F4 - . .", "B7: F#4 - A4 - D#5 - - -", "E: E5 - - - . . . .",
	}
	bass, offbeats := backing(pizzicato, 0.7, 0.05, "R . . . F . . ."), backing(pizzicato, 0.2, -0.5, ". . C . . . C .")
	clock := backing(woodblock, 0.09, 0.6, ". . R . . . R R")
	return perform(8, 0.25,
		with(passage{"Am:", "Am:", "F:", "E:"}, bass, clock),
		with(creeping, bass, offbeats, tune(pizzicato, 0.7, 0.3, 0)),
		with(listening, bass, backing(harp, 0.3, -0.45, ". 1 2 3 4 . 2 ."), tune(clarinet, 0.4, 0.25, 0)),
		with(creeping, bass, offbeats, clock, tune(bassoon, 0.45, 0.25, -1)),
		with(listening, bass, backing(viols, 0.12, -0.4, "C - - - - - - -"), tune(celesta, 0.35, 0.35, 1)),
	).room(1.6, 0.2).level(musicMean-2, musicPeak)
}

// ledgerMusic is a music box left running in the dark.
func ledgerMusic() *stage {
	minor := passage{
		"Gm: D5 - G5 - A5 Bb5", "D: A5 - - F#5 D5 -", "Eb: Eb5 - G5 - A5 Bb5", "Bb: F5 - - - D5 -",
		"Cm: Eb5 - - F5 G5 Eb5", "Gm: D5 - Bb4 - G4 -", "A7: A4 - C#5 - E5 -", "D: D5 - - - . .",
		"Gm: D5 - G5 - A5 Bb5", "D: A5 - - F#5 D5 -", "Eb: Eb5 - G5 - Bb5 -", "Cm: C6 - - - Bb5 A5",
		"Gm: Bb5 - G5 - D5 -", "Ab: Eb5 - Ab5 - C6 -", "D: Bb5 - - A5 F#5 -", "Gm: G5 - - - . .",
	}
	haunting := passage{
		"Eb: Bb4 - - - - -", "Gm: D5 - - - - -", "Cm: Eb5 - - - G5 -", "Gm: D5 - - - . .",
		"Ab: C5 - - - Eb5 -", "Eb: Bb4 - - - G4 -", "A7: A4 - - - C#5 -", "D: D5 - - - . .",
	}
	drone, plucks := backing(viols, 0.2, 0.1, "R - - - - -"), backing(harp, 0.35, -0.5, "R . 2 . 3 .")
	return perform(6, 0.4,
		with(passage{"Gm:", "Eb:", "Cm:", "D:"}, drone, plucks),
		with(minor, drone, plucks, tune(celesta, 0.45, 0.35, 0)),
		with(haunting, drone, backing(celesta, 0.16, 0.5, ". 3 4 5 4 ."), tune(spectre, 0.32, -0.3, 0)),
	).room(3.4, 0.25).level(musicMean-3, musicPeak)
}

func endingMusic() *stage {
	fanfare := passage{"G: G4 . G4 G4 B4 -", "G: D5 . B4 D5 G5 -", "C: E5 - C5 E5 G5 -", "D: F#5 - - - . ."}
	coda := passage{"C: E5 - G5 - C6 -", "Cm: C6 - - - G5 -", "G: B5 - - - - -"}
	bass, strummed := backing(pizzicato, 0.7, 0, "R - . . F ."), backing(cittern, 0.24, -0.5, ". . C - C C")
	drums := slices.Concat(backing(tabor, 0.45, 0, "R . . . . R"), backing(tambourine, 0.1, 0.6, ". . R . R ."))
	bowed, rippling := backing(viols, 0.16, 0.4, "C - - - - -"), backing(harp, 0.4, -0.45, "R 1 2 3 4 5")
	return perform(6, 0.22,
		with(fanfare, tune(horn, 0.55, 0.2, 0), descant(horn, 0.4, -0.3, 0), backing(tabor, 0.6, 0, "R . R R R .")),
		with(wren, bass, strummed, drums, tune(horn, 0.45, -0.1, -1), tune(pipe, 0.4, 0.3, 0)),
		with(wrenAway, rippling, bowed, tune(oboe, 0.45, 0.15, 0)),
		with(wren, bass, strummed, drums, bowed, tune(pipe, 0.45, 0.3, 0), descant(horn, 0.35, -0.25, -1), tune(celesta, 0.18, 0.6, 1)),
		with(coda, rippling, bowed, tune(pipe, 0.45, 0.3, 0), descant(horn, 0.35, -0.25, -1)),
		with(passage{"G: G5 - - - - -"}, backing(harp, 0.5, -0.4, "C - - - - -"), backing(harp, 0.7, 0, "R - - - - -"), tune(celesta, 0.35, 0.5, 0)),
		with(passage{"G:", "G:"}),
	).room(1.8, 0.2).level(musicMean+1, musicPeak)
}
