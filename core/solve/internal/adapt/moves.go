package adapt

import (
	"cmp"
	"fmt"
	"slices"

	"tallow/core/grid"
	"tallow/core/solve/internal/model"
	"tallow/core/solve/internal/zone"
	"tallow/core/solve/moves"
	"tallow/core/story"
	"tallow/core/world"
)

func byID(a, b *world.Body) int { return cmp.Compare(a.ID, b.ID) }

func (m *Model) addMoves() {
	m.add("the start of the game", 0, (*run).open)
	for _, z := range m.everywhere.Zones {
		for _, border := range m.Zones.Borders(z, m.stage.Diagonal) {
			m.addBorder(border)
		}
	}
	for _, room := range m.stage.Rooms {
		for _, side := range world.Directions {
			if room.Edges[side] != "" {
				m.addEdge(room, side)
			}
		}
	}
	for _, command := range m.List.Commands {
		m.add(fmt.Sprintf("%q", command.Text), 0, func(r *run) { r.command(command) })
	}
	for _, b := range m.stage.Bodies {
		if b.Avoided {
			m.add(fmt.Sprintf("exit %q", b.ID), 0, func(r *run) { r.leaveBy(b) })
		}
		if b.Walker != nil && b.Walker.Sight > 0 && (len(b.Walker.Patrol) > 0 || !b.Walker.Follow.Never()) {
			m.addWatch(b)
		}
		if b.Walker != nil && len(b.Walker.Patrol) > 0 && m.hasDoors(b.Home.Room) {
			m.addRange(b)
		}
	}
	for _, id := range m.stage.Timers {
		m.add(fmt.Sprintf("timer %q", id), 0, func(r *run) { r.fire(id) })
	}
	m.addChecks()
}

// hasDoors reports whether what blocks the way in a room can ever change.
func (m *Model) hasDoors(room string) bool {
	return slices.ContainsFunc(m.placements, func(p zone.Placement) bool {
		b := p.Body
		if p.Spot.Room != room || b.Solid.Never() && !b.Avoided {
			return false
		}
		return b.Solid.Func != nil && !b.Avoided || b.Shown.Func != nil || b.Kind == "item" || p.Spot != b.Home
	})
}

// open is the one move from the place before the start.
func (r *run) open() {
	r.stand, r.unsettled = stand{region: r.intern([]int{zone.None})}, true
	r.moveHero(r.origin.Room(), r.origin.Tile())
	r.mark(MarkRoom + r.origin.Room().ID)
	r.talk, r.ending, r.won = r.origin.Get(world.Talk), r.origin.Get(world.Ending), r.origin.Get(world.Won)
	if r.From == nil {
		r.finish(world.Action{world.ActionStart})
		return
	}
	for _, answer := range r.From.Answers {
		if answer.Screen != story.ScreenDate {
			r.given = append(r.given, answer.Text)
		}
	}
	r.dice = r.From.World.Clone()
	r.finish(r.From.Action)
}

func (m *Model) addBorder(border zone.Border) {
	room, steps := m.Zones.Zones[border.From].Room, border.Steps
	// Where the hero lands matters only to a handler, and the zones of those are single tiles or watched.
	if straight := slices.IndexFunc(steps, func(s zone.Step) bool { return s.Corners() == nil }); straight >= 0 &&
		m.Zones.Zones[border.From].Plain() && len(m.Zones.Zones[border.To].Tiles) == 1 {
		steps = steps[straight : straight+1]
	}
	to := steps[0].To
	m.add(fmt.Sprintf("the step to %d,%d in room %q", to.X+1, to.Y+1, room.ID), 0, func(r *run) {
		step := steps[r.state.Choose(len(steps))]
		r.stand, *r.play = r.standOn(room, []grid.Point{step.From}), Play{Kind: Walk, Step: step}
		blocked := func(corner grid.Point) bool { return !r.traced.Passable(room, corner) }
		if r.traced.Free(room, step.To) && !slices.ContainsFunc(step.Corners(), blocked) {
			r.moveHero(room, step.To)
			r.finish(r.traced.StepAction(step.From, step.To))
		}
	})
}

func (m *Model) addEdge(room *world.Room, side world.Direction) {
	var rim []grid.Point
	for _, z := range m.Zones.In(room) {
		for _, p := range m.Zones.Zones[z].Tiles {
			if !room.Floor.Inside(side.From(p)) {
				rim = append(rim, p)
			}
		}
	}
	m.add(fmt.Sprintf("the %s edge of room %q", side, room.ID), 0, func(r *run) {
		if r.keepTiles(room, rim) {
			*r.play = Play{Kind: Typed, Command: "walk " + string(side)}
			if beyond := side.From(r.tile()); m.stage.Body(string(side)) != nil || m.stage.Body(room.ID+"."+string(side)) != nil {
				r.play.Command = WalkTo(beyond)
			}
			r.finish(world.Action{"edge", string(side)})
		}
	})
}

// WalkTo returns the command that walks to a tile.
func WalkTo(p grid.Point) string { return fmt.Sprintf("walk %d %d", p.X+1, p.Y+1) }

func touching(tiles ...grid.Point) []grid.Point {
	var near []grid.Point
	for _, p := range tiles {
		for _, d := range world.Directions {
			near = append(near, d.From(p))
		}
	}
	return distinct(append(near, tiles...))
}

// present narrows the stand to the room in which b is shown, and returns that room.
func (r *run) present(b *world.Body) (room *world.Room, tile grid.Point) {
	spot := r.traced.Spot(b)
	if room = r.stage.Room(spot.Room); room == nil || !r.keepZones(r.Zones.In(room)) || !b.Shown.In(r.traced) {
		return nil, tile
	}
	return room, spot.Tile
}

// leaveBy walks to an exit without stepping onto it: the hero is on it already, or it is shut.
func (r *run) leaveBy(exit *world.Body) {
	room, tile := r.present(exit)
	if room == nil {
		return
	}
	tiles := []grid.Point{tile}
	if !r.traced.Free(room, tile) {
		tiles = touching(tile)
	}
	if r.keepTiles(room, tiles) {
		*r.play = Play{Kind: Typed, Command: "walk " + exit.ID, Target: exit.ID}
		r.finish(world.Action{"exit", exit.ID})
	}
}

func (r *run) fire(id string) {
	if r.Is(world.Key{Space: world.SpaceTimer, Name: id}, true) {
		*r.play = Play{Kind: Timer, Command: id}
		r.traced.StopTimer(id)
		r.risk(model.Chancy)
		r.mark(fmt.Sprintf("%sa quick player can beat timer %q", MarkAssumed, id))
		r.finish(world.Action{world.ActionTimer, id})
	}
}

func (r *run) command(c moves.Command) {
	*r.play = Play{Kind: Typed, Command: c.Text, Target: c.Target, Item: c.Item}
	if c.Item != "" && !r.traced.Carries(r.stage.Body(c.Item)) {
		return
	}
	if c.Rooms != nil {
		var zones []int
		for _, id := range c.Rooms {
			zones = append(zones, r.Zones.In(r.stage.Room(id))...)
		}
		if slices.Sort(zones); !r.keepZones(zones) {
			return
		}
	}
	if target := r.stage.Body(c.Target); r.traced.Carries(target) || r.approach(target, c.Afar) {
		r.finish(c.Action)
	}
}
