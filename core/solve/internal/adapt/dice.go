package adapt

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"tallow/core/solve/internal/model"
)

const (
	// largestDie is the most faces that are all tried; of a larger one there are samples.
	largestDie, samples = 100, 12
	mostRolls           = 40
)

// Roll implements world.Tracer.
func (r *run) Roll(n int) float64 {
	if r.dice != nil {
		return r.dice.Roll(n)
	}
	if n == 1 {
		r.play.Rolls = append(r.play.Rolls, Roll{N: n})
		return 0
	}
	if r.rollsAgain(); r.stopped() {
		return r.idleRoll(n)
	}
	r.risk(model.Chancy)
	roll := Roll{N: n, Sample: n == 0 || n > largestDie}
	if roll.Sample {
		r.doubt("%s rolls a fraction or a number with more than %d values, of which only %d were tried", r.name, largestDie, samples)
		roll.Value = float64(r.state.Choose(samples)) / (samples - 1) * math.Nextafter(1, 0)
		if n > 0 {
			roll.Value = min(math.Floor(roll.Value*float64(n)), float64(n-1))
		}
	} else {
		roll.Value = float64(r.state.Choose(n))
	}
	r.play.Rolls = append(r.play.Rolls, roll)
	return roll.Value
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
