package main

import (
	"math"
	"math/rand/v2"
	"strings"
)

// pitch returns the frequency of a note such as "A4", "C#5" or "Bb3".
func pitch(note string) float64 {
	semitone := strings.IndexByte("C.D.EF.G.A.B", note[0]) + strings.Count(note, "#") - strings.Count(note, "b")
	octave := int(note[len(note)-1] - '0')
	return 440 * math.Exp2(float64(semitone-9)/12+float64(octave-4))
}

func sine(cycles float64) float64 { return math.Sin(2 * math.Pi * cycles) }

// lute is a plucked string, whose higher harmonics die sooner.
func lute(hertz float64) voice {
	return func(t float64) float64 {
		sum := 0.0
		for n := 1.0; n <= 8 && n*hertz < musicRate/2; n++ {
			sum += sine(n*hertz*t) * sine(n/9) * math.Exp(-t*(2+1.8*n)) / n
		}
		return sum
	}
}

// recorder is a soft pipe whose vibrato grows as the note is held.
func recorder(hertz float64) voice {
	return func(t float64) float64 {
		cycles := hertz*t + 0.1*min(2*t, 1)*sine(5*t)
		return min(t/0.035, 1) * math.Exp(-0.6*t) * (sine(cycles) + 0.12*sine(2*cycles) + 0.16*sine(3*cycles))
	}
}

func chime(hertz float64) voice {
	return func(t float64) float64 {
		return math.Exp(-7*t)*sine(hertz*t) + 0.3*math.Exp(-16*t)*sine(2.76*hertz*t)
	}
}

// knock is a blow whose pitch drops as it dies away.
func knock(hertz, decay float64) voice {
	return func(t float64) float64 {
		return math.Exp(-decay*t) * sine(hertz*(t+(1-math.Exp(-40*t))/60))
	}
}

// reed is a nasal tone that slides by so many hertz a second.
func reed(hertz, slide float64) voice {
	return func(t float64) float64 {
		sum := 0.0
		for n := 1.0; n <= 10; n++ {
			sum += sine(n*t*(hertz+slide*t/2)) / (1.5 + math.Abs(n-3))
		}
		return sum * min(t/0.02, 1)
	}
}

// hiss is noise, from dull near a brightness of 0 to white at 1.
func hiss(brightness, decay float64) voice {
	random, level := rand.New(rand.NewPCG(1, 2)), 0.0
	return func(t float64) float64 {
		level += brightness * (2*random.Float64() - 1 - level)
		return level * math.Exp(-decay*t)
	}
}
