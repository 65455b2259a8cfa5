package replay

import (
	"slices"

	"tallow/core/grid"
	"tallow/core/solve/internal/zone"
	"tallow/core/world"
)

// dismissed returns the follower, if any, that l leaves standing in the zone where its command is given.
func (p *player) dismissed(l *leg) *world.Body {
	for _, b := range p.Game.Stage().Bodies {
		spot, placed := l.Writes[world.Key{Space: world.SpacePlace, Name: b.ID}].(world.Spot)
		if placed && b.Walker != nil && b.Walker.Follow.Func != nil && spot.Room != "" &&
			p.Zones.At(p.Game.Stage().Room(spot.Room), spot.Tile) == l.corridor[len(l.corridor)-1] {
			return b
		}
	}
	return nil
}

// gather tries l from well inside its zone, after time for a follower to come up. A follower
// stops beside the hero, and the search has it in the hero's zone.
func (p *player) gather(l *leg, follower *world.Body) bool {
	z, inner := l.corridor[len(l.corridor)-1], *l
	room := p.Zones.Zones[z].Room
	inner.Tiles = nil
	for _, tile := range p.Zones.Zones[z].Tiles {
		steps, count := zone.Around(tile, false)
		if p.isGoal(l, tile) && !slices.ContainsFunc(steps[:count], func(s zone.Step) bool { return room.Floor.Open(s.To) && p.Zones.At(room, s.To) != z }) {
			inner.Tiles = append(inner.Tiles, tile)
		}
	}
	if inner.Tiles == nil || p.story.Prompt() != nil {
		return false
	}
	w := p.story.World()
	far := func(a, b grid.Point) int { return max(a.X-b.X, b.X-a.X) + max(a.Y-b.Y, b.Y-a.Y) }
	catchUp := wait(pause + 2*far(w.Spot(follower).Tile, w.Tile())*w.Stage.Hero().Walker.StepTicks)
	return p.attempt(l, append(p.stops(&inner), catchUp), nil)
}
