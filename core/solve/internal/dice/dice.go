// Package dice tries every way in which a handler's rolls can fall.
package dice

import (
	"math"
	"slices"
	"strconv"

	"tallow/core/walkthrough"
	"tallow/core/world"
)

// A Roll says that World.Roll(N) gives a result from Low to High.
type Roll struct {
	N         int
	Low, High float64
}

const (
	// mostThrows is how many ways the dice of one run may fall.
	mostThrows = 10_000
	// Samples is how many faces are tried of a die beyond that.
	Samples = 12
	// firstSymbol plus its place among the Rolls stands for a fraction.
	firstSymbol = 6 << 50
)

// A Cup makes the rolls of one run. A fraction is a symbol, which is narrowed as it is compared: see moves.Symbols.
type Cup struct {
	// Choose returns a number below n, and must come to try each.
	Choose func(n int) int
	Rolls  []Roll
	// Sampled is set if some results will never be tried.
	Sampled bool

	throws int
}

// Roll is World.Roll.
func (c *Cup) Roll(n int) float64 {
	if n == 0 {
		c.Rolls = append(c.Rolls, Roll{0, 0, 1})
		return firstSymbol + float64(len(c.Rolls)-1)
	}
	if n <= mostThrows/max(c.throws, 1) {
		c.throws = max(c.throws, 1) * n
		face := float64(c.Choose(n))
		c.Rolls = append(c.Rolls, Roll{n, face, face})
		return face
	}
	return c.Sample(n)
}

// Sample is Roll for a whole number, of which it tries only a few.
func (c *Cup) Sample(n int) float64 {
	c.Rolls = append(c.Rolls, Roll{n, 0, float64(n)})
	return math.Floor(c.sample(&c.Rolls[len(c.Rolls)-1]))
}

func (c *Cup) sample(r *Roll) float64 {
	c.Sampled = true
	width := r.High - r.Low
	value := min(r.Low+width*float64(c.Choose(Samples))/(Samples-1), math.Nextafter(r.High, 0))
	r.Low, r.High = max(r.Low, value-width/50), min(r.High, value+width/50)
	return value
}

// IsSymbol reports whether n stands for one of the cup's fractions.
func (c *Cup) IsSymbol(n float64) bool {
	return n >= firstSymbol && n < firstSymbol+float64(len(c.Rolls))
}

// Shifts reports that no fraction can be shifted.
func (*Cup) Shifts(_, _ float64) bool { return false }

// Below tries both sides of a limit. No fraction is exactly on it, but once in 2^53 rolls.
func (c *Cup) Below(symbol, limit float64, _ bool) bool {
	r := &c.Rolls[int(symbol-firstSymbol)]
	if limit > r.Low && limit < r.High && c.Choose(2) == 0 {
		r.High = limit
	} else if limit < r.High {
		r.Low = max(r.Low, limit)
	}
	return r.High <= limit
}

// Equals reports that a fraction is not any one number.
func (*Cup) Equals(_, _ float64) bool { return false }

// Settle tries a few values of a fraction.
func (c *Cup) Settle(symbol float64) float64 { return c.sample(&c.Rolls[int(symbol-firstSymbol)]) }

// Blank spells one of those.
func (c *Cup) Blank(symbol float64) string { return strconv.FormatFloat(c.Settle(symbol), 'g', 14, 64) }

// Spell does nothing, as a cup leaves no blanks.
func (*Cup) Spell(string) {}

// Seeds returns some seeds to try for rolls, or nil if there are none. First come a few after which the
// dice fall just so. If that is too unlikely, there are plain ones, as other rolls may do as well.
func Seeds(rolls []Roll) (seeds []uint64) {
	const mostSeeds, enough, plain = 1 << 22, 4, 200
	odds := 1.0
	for _, r := range rolls {
		odds *= max(r.High-r.Low, min(float64(r.N), 1)) / float64(max(r.N, 1))
	}
	w, last := new(world.World), uint64(min(3*enough/odds, mostSeeds))
	for seed := uint64(walkthrough.Seed); len(rolls) > 0 && odds*mostSeeds > 1 && seed < last && len(seeds) < enough; seed++ {
		w.Reseed(seed)
		if !slices.ContainsFunc(rolls, func(want Roll) bool {
			got := w.Roll(want.N)
			return got < want.Low || got > want.High
		}) {
			seeds = append(seeds, seed)
		}
	}
	if len(rolls) > 0 && seeds == nil {
		for seed := range uint64(plain) {
			seeds = append(seeds, walkthrough.Seed+seed)
		}
	}
	return seeds
}
