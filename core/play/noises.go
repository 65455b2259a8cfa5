package play

import (
	"slices"

	"tallow/core/scene"
)

// A Noise is an effect that the story has lately played.
type Noise struct {
	Sound string
	until int
}

// noteSounds keeps the story's effects for long enough to read a caption of each.
func (p *Player) noteSounds() {
	const lasting = 2 * scene.TicksPerSecond
	sounds, before := p.Story.World().Show.Sounds, len(p.Noises)
	p.Noises = slices.DeleteFunc(p.Noises, func(n Noise) bool { return n.until < p.Ticks || slices.Contains(sounds, n.Sound) })
	for _, sound := range sounds {
		p.Noises = append(p.Noises, Noise{sound, p.Ticks + lasting})
	}
	if len(sounds) > 0 || len(p.Noises) < before {
		p.Redraw()
	}
}
