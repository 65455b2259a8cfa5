package story

import (
	"math"

	"tallow/core/world"
)

// stretch gives a spoken cue the time that this player is to have for it.
func (s *Story) stretch(c *world.Cue) {
	const listening = 45 // ticks at the end of a line that is only read, in which its speaker is still
	if s.Settings.TextSpeed > 0 {
		c.Ticks = int(float64(c.Ticks) / s.Settings.TextSpeed)
	}
	c.Talking = max(c.Ticks-listening, c.Ticks/2)
	if s.Settings.WaitForClick && !c.Ambient {
		c.Ticks = math.MaxInt32
	}
	if s.run == nil || s.run.tell != nil {
		s.voice(c)
	}
}

func (s *Story) voice(c *world.Cue) {
	if s.recorded == nil {
		return
	}
	if ticks := s.recorded(c.Script); ticks > 0 {
		if c.Talking, c.Voiced = ticks, true; c.Ambient || !s.Settings.WaitForClick {
			c.Ticks = ticks
		}
	}
}

// UseRecordings has each line, from those on screen on, last as long as its recording.
// recorded returns that length, or 0 for a line that is not to be heard.
func (s *Story) UseRecordings(recorded func(line world.Script) (ticks int)) {
	s.recorded = recorded
	for _, c := range s.world.Show.Cues {
		if c.Spoken() {
			s.voice(c)
		}
	}
}
