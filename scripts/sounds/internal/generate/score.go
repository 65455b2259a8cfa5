package main

import (
	"math"
	"slices"
	"strings"
)

// A passage is bars of equal steps. Each is its chord, or two that share it, then a colon, then the tune,
// in which "-" holds a note and "." rests.
type passage []string

// A part is what one player does through a passage.
type part struct {
	instrument  instrument
	volume, pan float64
	// pattern is played in every bar: R and F are the chord's root and fifth in the bass, 1 to 5 its notes
	// from the lowest up, and C the first three together. With no pattern the part has the tune.
	pattern string
	octaves float64
	// under plays the note of the chord that lies next below the tune, by a third or more.
	under bool
}

type section struct {
	passage passage
	parts   []part
}

func with(p passage, parts ...[]part) section { return section{p, slices.Concat(parts...)} }

func semitones(hertz float64) int { return int(math.Round(12*math.Log2(hertz/440))) + 69 }
func hertzOf(note int) float64    { return 440 * math.Exp2(float64(note-69)/12) }

// A chord is its notes' places in the octave: root, third, fifth and any seventh.
type chord []int

func chordNamed(name string) chord {
	root := semitones(pitch(strings.TrimRight(name, "m7") + "4"))
	c := chord{root % 12, (root + 4 - strings.Count(name, "m")) % 12, (root + 7) % 12}
	if strings.HasSuffix(name, "7") {
		c = append(c, (root+10)%12)
	}
	return c
}

// notes reads one step of a pattern. The upper notes stay in one range, so that chords lead smoothly to each other.
func (c chord) notes(symbol string) []int {
	const lowestBass, lowestUpper = 40, 55
	var upper []int
	for note := lowestUpper; len(upper) < 5; note++ {
		if slices.Contains(c, note%12) {
			upper = append(upper, note)
		}
	}
	bass := func(place int) []int { return []int{lowestBass + (place+48-lowestBass)%12} }
	switch symbol {
	case "R":
		return bass(c[0])
	case "F":
		return bass(c[2])
	case "C":
		return upper[:3]
	}
	return upper[symbol[0]-'1':][:1]
}

func (p part) notes(symbol string, c chord) []int {
	if p.pattern != "" {
		return c.notes(symbol)
	}
	note := semitones(pitch(symbol))
	if p.under {
		for note -= 3; !slices.Contains(c, note%12); {
			note--
		}
	}
	return []int{note}
}

// perform plays sections one after another, as a loop with so many steps to a bar, each so many seconds long.
func perform(steps int, step float64, sections ...section) *stage {
	const quality = 0
	bars := 0
	for _, sec := range sections {
		bars += len(sec.passage)
	}
	s, start := newStage(float64(bars*steps)*step, true, quality), 0.0
	for _, sec := range sections {
		for i, bar := range sec.passage {
			phrase := 0.9 + 0.15*sine(float64(i%4)/8) // Four bars swell and settle.
			for _, p := range sec.parts {
				p.volume *= phrase
				p.playBar(s, bar, start, step)
			}
			start += float64(steps) * step
		}
	}
	return s
}

func (p part) playBar(s *stage, bar string, start, step float64) {
	harmony, line, _ := strings.Cut(bar, ":")
	if p.pattern != "" {
		line = p.pattern
	}
	chords, symbols := strings.Fields(harmony), strings.Fields(line)
	for i, symbol := range symbols {
		if symbol == "-" || symbol == "." {
			continue
		}
		held, accent := 1, 0.85
		for i+held < len(symbols) && symbols[i+held] == "-" {
			held++
		}
		if i == 0 {
			accent = 1
		}
		for strum, note := range p.notes(symbol, chordNamed(chords[i*len(chords)/len(symbols)])) {
			v, seconds := p.instrument(s, hertzOf(note)*math.Exp2(p.octaves), float64(held)*step)
			// Nobody plays quite in time, or two notes alike.
			s.play(start+float64(i)*step+0.012*float64(strum)+s.between(0, 0.01), seconds, p.volume*accent*s.between(0.9, 1.1), p.pan, v)
		}
	}
}

func tune(i instrument, volume, pan, octaves float64) []part {
	return []part{{instrument: i, volume: volume, pan: pan, octaves: octaves}}
}

func descant(i instrument, volume, pan, octaves float64) []part {
	return []part{{instrument: i, volume: volume, pan: pan, octaves: octaves, under: true}}
}

func backing(i instrument, volume, pan float64, pattern string) []part {
	return []part{{instrument: i, volume: volume, pan: pan, pattern: pattern}}
}
