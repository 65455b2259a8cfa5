package play

import "tallow/core/scene"

// hearing is what a Player keeps between two calls of Audio.
type hearing struct{ effects []*scene.Sound }

// PlaySound starts an effect, if the game has one of that name.
func (p *Player) PlaySound(name string) {
	if sound := p.game.Sound(name); sound != nil {
		p.effects = append(p.effects, sound)
	}
}

// Audio implements scene.Game.
func (p *Player) Audio() scene.Audio {
	const fadeTicks = 45
	w, options := p.Story.World(), p.Session.Options()
	if !p.Paused {
		for _, name := range w.Show.Sounds {
			p.PlaySound(name)
		}
		w.Show.Sounds = nil
	}
	audio := scene.Audio{
		Music: p.game.Sound(p.View.Music()), FadeTicks: fadeTicks, Effects: p.effects,
		MusicVolume: options.MusicVolume, EffectVolume: options.EffectVolume,
	}
	p.effects = p.effects[:0]
	return audio
}
