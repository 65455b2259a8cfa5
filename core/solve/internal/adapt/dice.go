package adapt

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"tallow/core/solve/internal/model"
)

const (
	// mostThrows is how many ways the dice of one run may fall. Of a die beyond that there are only samples.
	mostThrows, samples = 10_000, 12
	mostRolls           = 40
)

// A Roll says that World.Roll(N) gives a result from Low to High.
type Roll struct {
	N         int
	Low, High float64
}

// Roll implements world.Tracer.
func (r *run) Roll(n int) float64 {
	if value, known := r.foregone(n); known {
		return value
	}
	if n > 0 && n <= mostThrows/max(r.throws, 1) {
		r.throws = max(r.throws, 1) * n
		face := float64(r.state.Choose(n))
		return r.threw(Roll{n, face, face}, face)
	}
	r.doubt("%s rolls a fraction, or dice that can fall in more than %d ways, and only %d results were tried", r.name, mostThrows, samples)
	size := float64(max(n, 1))
	value := float64(r.state.Choose(samples)) / (samples - 1) * math.Nextafter(size, 0)
	if n > 0 {
		value = math.Floor(value)
	}
	return r.threw(Roll{n, value - size/50, value + size/50}, value)
}

// Fraction implements world.Tracer.
func (r *run) Fraction(limits []float64) float64 {
	if value, known := r.foregone(0); known {
		return value
	}
	limits = slices.DeleteFunc(slices.Clone(limits), func(limit float64) bool { return limit <= 0 || limit >= 1 })
	limits = slices.Compact(slices.Sorted(slices.Values(append(limits, 0, 1))))
	i := r.state.Choose(len(limits) - 1)
	return r.threw(Roll{0, limits[i], limits[i+1]}, (limits[i]+limits[i+1])/2)
}

// foregone returns the result of a roll that there is no need to branch on.
func (r *run) foregone(n int) (value float64, known bool) {
	if r.dice != nil {
		return r.dice.Roll(n), true
	}
	if r.rollsAgain(); r.stopped() {
		return r.idleRoll(n), true
	}
	return 0, false
}

func (r *run) threw(roll Roll, value float64) float64 {
	if r.play.Rolls = append(r.play.Rolls, roll); roll.N != 1 {
		r.risk(model.Chancy)
	}
	return value
}

// rollsAgain stops a run that rolls until it likes the result, once it is where it has been before.
func (r *run) rollsAgain() {
	if r.stopped() {
		return
	}
	if r.writes != r.state.writes {
		r.writes, r.rolled = r.state.writes, nil
	}
	site, locals := r.Game.Position()
	position := fmt.Sprint(site, locals, r.stand, r.talk)
	r.repeats = site != "" && slices.Contains(r.rolled, position)
	if r.rolled = append(r.rolled, position); len(r.play.Rolls) >= mostRolls {
		r.giveUp("%s rolls more than %d times", r.name, mostRolls)
	}
}

// idleRoll lets a script come to its end after its run has stopped.
func (r *run) idleRoll(n int) float64 {
	if r.spare == nil {
		r.spare = rand.New(rand.NewPCG(1, 1))
	}
	if n == 0 {
		return r.spare.Float64()
	}
	return float64(r.spare.IntN(n))
}
