package world

// Roll returns a whole number in [0, n), or for n == 0 a fraction in [0, 1).
// It depends only on the seed and on how many rolls came before.
func (w *World) Roll(n int) float64 { return w.memory().roll(n) }

// Reseed starts the rolls again from seed.
func (w *World) Reseed(seed uint64) { w.memory().reseed(seed) }

// Rolled reports whether chance has played a part since the world was made or loaded.
func (w *World) Rolled() bool { return w.rolled }
