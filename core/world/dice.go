package world

import "math/rand/v2"

// Roll returns a whole number in [0, n), or for n == 0 a fraction in [0, 1).
// It depends only on the seed and on how many rolls came before.
func (w *World) Roll(n int) float64 {
	if w.Tracer != nil {
		return w.Tracer.Roll(n)
	}
	w.rolls, w.rolled = w.rolls+1, true
	const spread = 0x9e3779b97f4a7c15
	dice := rand.NewPCG(w.seed*spread, w.rolls*spread)
	dice.Uint64()
	fraction := float64(dice.Uint64()>>11) / (1 << 53)
	if n == 0 {
		return fraction
	}
	return float64(int(fraction * float64(n)))
}

// Reseed starts the rolls again from seed.
func (w *World) Reseed(seed uint64) {
	if w.Tracer != nil {
		w.Tracer.Reseed()
	}
	w.seed, w.rolls = seed, 0
}

// Rolled reports whether chance has played a part since the world was made or loaded.
func (w *World) Rolled() bool { return w.rolled }
