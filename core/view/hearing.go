package view

import "slices"

// A Loop is a sound that repeats, by name.
type Loop struct {
	Name   string
	Volume float64
}

// footfallTicks is the time from one footstep to the next.
const footfallTicks = 16

// hearing is what can be heard in the room.
type hearing struct {
	music string
	loops []Loop
	// footfalls counts the hero's footsteps, the last of which was the sound named footstep.
	footfalls int
	footstep  string
}

func (v *View) listen() {
	v.music, v.loops = v.room.Music.In(v.world), v.loops[:0]
	names, volumes := v.world.Loops()
	for i, name := range names {
		v.loops = append(v.loops, Loop{name, volumes[i]})
	}
	for _, name := range v.room.Ambience.In(v.world).Names() {
		if !slices.ContainsFunc(v.loops, func(l Loop) bool { return l.Name == name }) {
			v.loops = append(v.loops, Loop{name, 1})
		}
	}
}

// tread notes a footstep if the hero's foot comes down on this tick. The sounds of a list take turns.
func (v *View) tread() {
	if hero := v.hero(); v.room.Footsteps != nil && hero.strideTick%footfallTicks == 2 {
		if names := v.room.Footsteps(hero.tile()).Names(); len(names) > 0 {
			v.footstep = names[v.footfalls%len(names)]
			v.footfalls++
		}
	}
}

// Music returns the name of the room's music, or "".
func (v *View) Music() string { return v.music }

// Loops returns the room's ambience and what scripts have set looping. It is valid until the next Tick or Update.
func (v *View) Loops() []Loop { return v.loops }

// Footfalls returns how many footsteps there have been, and the name of the sound of the last.
func (v *View) Footfalls() (count int, sound string) { return v.footfalls, v.footstep }
