package adapt

import (
	"fmt"
	"slices"

	"tallow/core/grid"
	"tallow/core/solve/internal/model"
	"tallow/core/solve/internal/zone"
	"tallow/core/solve/moves"
	"tallow/core/story"
	"tallow/core/world"
)

func (m *Model) addMoves() {
	m.add(model.Move{Name: "the start of the game", Role: model.Opening}, (*run).open)
	for _, z := range m.everywhere.Zones {
		for _, border := range m.Zones.Borders(z) {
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
	for _, p := range m.placements {
		if p.Body.Avoided {
			m.addExit(p)
		}
	}
	for _, command := range m.List.Commands {
		m.add(model.Move{Name: fmt.Sprintf("%q", command.Text)}, func(r *run) { r.command(command) })
	}
	for _, c := range m.List.Switches {
		m.add(model.Move{Name: fmt.Sprintf("%q", c.Text)}, func(r *run) {
			if *r.play = (Play{Kind: Typed, Command: c.Input}); r.traced.CanSwitchTo(m.stage.Body(c.Target)) {
				r.finish(c.Action)
			}
		})
	}
	for _, b := range m.stage.Bodies {
		if sees(b) && b.Wanders() {
			m.addWatch(b)
		}
		if scheduled(b) && shapes(b, m.stage.Start.Room) {
			// This move is never possible. It shows the model where the schedule can put someone.
			m.add(model.Move{Name: fmt.Sprintf("the schedule of %q", b.ID)}, func(r *run) {
				if r.traced.Hero() != b {
					r.glance(func() { r.place(b, r.traced.Spot(b)) })
				}
				_ = r.traced.Fault() // a check reports it
			})
		}
	}
	for _, id := range m.stage.Timers {
		running := m.variable(world.Key{Space: world.SpaceTimer, Name: id})
		m.add(model.Move{Name: fmt.Sprintf("timer %q", id), Role: model.Clock, Running: running.name}, func(r *run) { r.fire(running.key) })
	}
	m.addChecks()
}

// open is the one move from the place before the start.
func (r *run) open() {
	r.narrow(r.intern([]int{zone.None}))
	r.moveHero(r.origin.Room(), r.origin.Tile())
	r.mark(MarkRoom + r.origin.Room().ID)
	r.talk, r.ending, r.won, r.jolted = r.origin.Get(world.Talk), r.origin.Get(world.Ending), r.origin.Get(world.Won), true
	for _, doubt := range r.List.Doubts {
		r.doubt("%s", doubt)
	}
	for _, b := range r.stage.Bodies {
		if patrols(b, b.Home.Room) && b.Home.Room != "" {
			r.roves(b, r.stage.Room(b.Home.Room))
		}
		if scheduled(b) && b.Wanders() {
			r.doubt("%q has a schedule, and also walks about", b.ID)
		}
	}
	if r.after = r.origin.Get(world.AfterDue); r.From == nil {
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
	room, to := m.roomOf(border.From), border.Steps[0].To
	var from []grid.Point
	for _, step := range border.Steps {
		from = append(from, step.From)
	}
	name := fmt.Sprintf("the step to %d,%d in room %q", to.X+1, to.Y+1, room.ID)
	m.add(model.Move{Name: name, Role: model.Walk, Zone: border.From}, func(r *run) {
		*r.play = Play{Kind: Walk, Command: WalkTo(to)}
		r.keepTiles(room, from)
		// A route's corners are checked when it is planned, which may be on another tile.
		closed := false
		r.glance(func() {
			closed = slices.ContainsFunc(border.Corners, func(corner grid.Point) bool { return !r.traced.Passable(room, corner) })
		})
		if closed && m.hasQuietTimer() || m.Zones.Of(room).Detoured(border.Steps[0]) {
			closed = false
			r.risk(model.Unsure)
		}
		if !closed && r.traced.Free(room, to) {
			left := r.anyTile()
			r.moveHero(room, to)
			r.stepped = true
			r.finish(r.traced.StepAction(left, to))
		}
	})
}

// hasQuietTimer reports whether the world can change while the hero keeps to a route.
func (m *Model) hasQuietTimer() bool {
	return slices.ContainsFunc(m.stage.Timers, func(id string) bool { return m.stage.Rhythms[id].Quiet })
}

// addWalks adds a move for each zone with some tiles of a room.
func (m *Model) addWalks(name string, room *world.Room, tiles []grid.Point, body func(*run)) {
	for _, z := range m.standOn(room, tiles).region.Zones {
		if region := m.intern([]int{z}); z != zone.None {
			m.add(model.Move{Name: name, Role: model.Walk, Zone: z}, func(r *run) {
				r.keep(region)
				body(r)
			})
		}
	}
}

func (m *Model) addEdge(room *world.Room, side world.Direction) {
	rim := slices.DeleteFunc(zone.Anywhere(room, nil, nil), func(p grid.Point) bool { return room.Floor.Inside(side.From(p)) })
	m.addWalks(fmt.Sprintf("the %s edge of room %q", side, room.ID), room, rim, func(r *run) {
		r.keepTiles(room, rim)
		*r.play = Play{Kind: Typed, Command: story.Command{Kind: story.CommandHead, Side: side}}
		r.finish(world.Action{"edge", string(side)})
	})
}

// addExit adds the walks to an exit that do not step onto it: the hero is on it already, or it is shut.
func (m *Model) addExit(p zone.Placement) {
	exit, room := p.Body, m.stage.Room(p.Spot.Room)
	on := exit.Area.At(p.Spot.Tile)
	near, stands := touching(on...), exit.Stand != nil && p.Spot == exit.Home
	if stands {
		near = []grid.Point{*exit.Stand}
	}
	m.addWalks(fmt.Sprintf("exit %q", exit.ID), room, near, func(r *run) {
		if !r.Is(placeKey(exit), p.Spot) || !r.keepTiles(room, near) || !exit.Shown.In(r.traced) {
			return
		}
		if stands || !slices.ContainsFunc(on, func(tile grid.Point) bool { return r.traced.Free(room, tile) }) || r.keepTiles(room, on) {
			*r.play = Play{Kind: Typed, Command: Approach(exit.ID)}
			r.finish(world.Action{"exit", exit.ID})
		}
	})
}

func (r *run) fire(running world.Key) {
	if r.Is(running, true) {
		*r.play, r.vague, r.unasked = Play{Kind: Timer, Name: running.Name}, true, true
		r.finish(r.traced.FireTimer(running.Name))
	}
}

func (r *run) command(c moves.Command) {
	*r.play = Play{Kind: Typed, Command: c.Input}
	if c.Item != "" && !r.traced.Carries(r.stage.Body(c.Item)) {
		return
	}
	if c.Rooms != nil {
		var zones []int
		for _, id := range c.Rooms {
			zones = append(zones, r.rooms[r.stage.Room(id)].Zones...)
		}
		if slices.Sort(zones); !r.keep(r.intern(zones)) {
			return
		}
	}
	if target := r.stage.Body(c.Target); r.traced.Carries(target) || target != r.traced.Hero() && r.approach(target, c.Afar) && !r.forgetWhere(c) {
		r.finish(c.Action)
	}
}
