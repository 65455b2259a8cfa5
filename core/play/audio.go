package play

import (
	"slices"

	"tallow/core/scene"
	"tallow/core/story"
	"tallow/core/view"
	"tallow/core/world"
)

// An Acted game has recordings of its lines, and sounds with volumes of their own. An Interface may be one.
type Acted interface {
	// Recording returns that of a line in the present language, or nil.
	Recording(line world.Script) *scene.Sound
	// Volume returns a sound's own, from 0 to 1.
	Volume(name string) float64
}

// hearing is what a Player keeps between two calls of Audio.
type hearing struct {
	shots   []scene.Shot
	effects []*scene.Sound
	loops   []scene.Loop
	// cuts and footfalls are the story's and the view's counts at the last call.
	cuts, footfalls int
	// voiced is the story that has been told of the recordings.
	voiced *story.Story
	// speaking is the cue whose recording is voice.
	speaking *world.Cue
	voice    scene.Voice
}

// PlaySound starts an effect, if the game has one of that name.
func (p *Player) PlaySound(name string) { p.playSound(name, 1) }

func (p *Player) playSound(name string, volume float64) {
	switch sound, volume := p.game.Sound(name), volume*p.volumeOf(name); {
	case sound == nil:
	case volume == 1:
		p.effects = append(p.effects, sound)
	default:
		p.shots = append(p.shots, scene.Shot{Sound: sound, Volume: volume})
	}
}

func (p *Player) volumeOf(name string) float64 {
	if game, ok := p.game.(Acted); ok {
		return game.Volume(name)
	}
	return 1
}

func (p *Player) recording(line world.Script) *scene.Sound {
	if game, ok := p.Story.Rules().(Acted); ok && p.Session.Options().Voices != "text" {
		return game.Recording(line)
	}
	return nil
}

func (p *Player) recorded(line world.Script) int {
	if sound := p.recording(line); sound != nil {
		return sound.Ticks()
	}
	return 0
}

// Audio implements scene.Game.
func (p *Player) Audio() scene.Audio {
	const fadeTicks = 45
	if p.voiced != p.Story {
		p.voiced = p.Story
		p.Story.UseRecordings(p.recorded)
	}
	options, music, loops := p.Session.Options(), p.View.Music(), p.View.Loops()
	if p.Music != "" {
		music, loops = p.Music, nil
	}
	audio := scene.Audio{
		Music: p.game.Sound(music), FadeTicks: fadeTicks, StopAll: p.Story.Cuts() != p.cuts, Voice: p.nowSpeaking(),
		MusicVolume: options.MusicVolume * p.volumeOf(music), EffectVolume: options.EffectVolume, VoiceVolume: options.VoiceVolume,
	}
	if p.cuts = p.Story.Cuts(); !p.Paused {
		audio.Stop = p.takeEffects(&p.Story.World().Show)
	}
	p.loops = p.loops[:0]
	for _, loop := range loops {
		if sound := p.game.Sound(loop.Name); sound != nil {
			p.loops = append(p.loops, scene.Loop{Sound: sound, Volume: loop.Volume * p.volumeOf(loop.Name), FadeTicks: fadeTicks / 3})
		}
	}
	audio.Loops, audio.Effects, audio.Shots = p.loops, p.effects, p.shots
	p.effects, p.shots = p.effects[:0], p.shots[:0]
	return audio
}

// takeEffects starts the story's effects and the hero's footstep, and returns the sounds to stop.
func (p *Player) takeEffects(show *world.Show) (stop []*scene.Sound) {
	for _, name := range show.Hushed {
		if sound := p.game.Sound(name); sound != nil {
			stop = append(stop, sound)
		}
	}
	for _, name := range show.Sounds {
		volume, given := show.Volumes[name]
		if !given {
			volume = 1
		}
		p.playSound(name, volume)
	}
	show.Sounds, show.Volumes, show.Hushed = nil, nil, nil
	if count, sound := p.View.Footfalls(); count != p.footfalls {
		p.footfalls = count
		p.PlaySound(sound)
	}
	return stop
}

// nowSpeaking returns the recording of the latest line that has one. An idle remark gives way to
// any other, and nobody is heard from off screen. A line that has been passed over is not gone back to.
func (p *Player) nowSpeaking() scene.Voice {
	var latest *world.Cue
	for _, c := range p.Story.World().Show.Cues {
		onScreen := func(f view.Figure) bool { return f.Body == c.Who }
		heard := c.Voiced && !c.Over() && (c == p.speaking || c.Elapsed <= lateTicks)
		if heard && (!c.Ambient || (latest == nil || latest.Ambient) && slices.ContainsFunc(p.View.Figures(), onScreen)) {
			latest = c
		}
	}
	if latest != p.speaking {
		p.speaking, p.voice = latest, scene.Voice{Line: p.voice.Line + 1}
		if latest != nil {
			p.voice.Sound = p.recording(latest.Script)
		}
	}
	if p.voice.Sound == nil {
		return scene.Voice{}
	}
	return p.voice
}

// lateTicks is how long after a line began its recording may still start.
const lateTicks = 30
