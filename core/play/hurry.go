package play

import (
	"tallow/core/scene"
	"tallow/core/world"
)

// FinishWalk lets the rest of the hero's walk pass at once, if the first thing to happen would be an
// action that is wanted. They are ordinary ticks, so the game goes on just as if they had been watched.
func (p *Player) FinishWalk(wanted func(world.Action) bool) {
	s := p.Story
	for !s.Acting() && s.World().Walking() && !s.World().Poised() {
		s.Tick() // A command given in mid-step starts on the next tile.
	}
	if s.Acting() || s.Prompt() != nil {
		return
	}
	ticks, action := p.foresee()
	if action == nil || !wanted(action) {
		return
	}
	for ; ticks > 0 && !s.Acting(); ticks-- {
		s.Tick()
	}
}

// foresee walks on in a copy of the world, and returns the first action and the ticks until it.
func (p *Player) foresee() (ticks int, action world.Action) {
	const longest = 120 * scene.TicksPerSecond
	rules, w := p.Story.Rules(), p.Story.World().Clone()
	w.Stage = rules.Stage()
	rules.Use(w)
	defer rules.Use(p.Story.World())
	for ; action == nil && w.Walking() && ticks < longest; ticks++ {
		action = w.Roam()
	}
	return ticks, action
}
