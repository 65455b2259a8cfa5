package adapt

import (
	"fmt"

	"tallow/core/world"
)

// A check evaluates one function of state that World.Verify would. Taking them one at a time keeps
// their paths from multiplying.
type check struct {
	// room, if set, is the only one in which it is evaluated.
	room *world.Room
	run  func(*run)
}

func derive[T comparable](list []func(*world.World), d world.Derived[T]) []func(*world.World) {
	if d.Func == nil {
		return list
	}
	return append(list, func(w *world.World) { d.In(w) })
}

func (m *Model) addChecks() {
	m.checks = nil
	for _, room := range m.stage.Rooms {
		for _, evaluate := range derive(derive(nil, room.Fog), room.Music) {
			m.addCheck(fmt.Sprintf("room %q", room.ID), room, func(r *run) {
				if r.keepZones(r.Zones.In(room)) {
					evaluate(r.traced)
				}
			})
		}
	}
	for _, b := range m.stage.Bodies {
		m.addBodyChecks(b)
	}
}

func (m *Model) addBodyChecks(b *world.Body) {
	name := fmt.Sprintf("%s %q", b.Kind, b.ID)
	var room *world.Room
	if b.Kind == "thing" || b.Kind == "exit" {
		room = m.stage.Room(b.Home.Room)
	}
	there := func(r *run) bool {
		if b.ID == world.HeroID || r.traced.Carries(b) || r.follows(b) {
			return true
		}
		room, _ := r.present(b)
		return room != nil
	}
	if b.Shown.Func != nil {
		m.addCheck(name, room, func(r *run) { there(r) })
	}
	functions := derive(derive(derive(derive(nil, b.Solid), b.Opaque), b.Light), b.Sprite)
	if b.Walker != nil {
		functions = derive(functions, b.Walker.Follow)
	}
	for _, evaluate := range functions {
		m.addCheck(name, room, func(r *run) {
			if there(r) {
				evaluate(r.traced)
			}
		})
	}
	if evaluate := m.List.Names[b.ID]; evaluate != nil && b.ID != world.HeroID {
		m.add("the name of "+name, 0, func(r *run) {
			*r.play = Play{Kind: Typed, Command: "inventory"}
			if r.traced.Carries(b) {
				r.fail(evaluate())
			} else if r.play.Command = "look"; r.approach(b, true) {
				r.fail(evaluate())
			}
		})
	}
}

// addCheck adds a move that is possible only when it fails.
func (m *Model) addCheck(name string, room *world.Room, body func(*run)) {
	m.checks = append(m.checks, check{room, body})
	m.add("a function of "+name, 0, func(r *run) {
		*r.play = Play{Kind: Typed, Command: "look"}
		body(r)
	})
}

// verify tries the checks on a state that is about to pass, and which they would otherwise never see.
// It reports whether this run was given over to one of them.
func (r *run) verify() bool {
	if len(r.checks) == 0 || r.state.Choose(2) == 0 {
		return false
	}
	var due []check
	for _, c := range r.checks {
		if c.room == nil || c.room == r.room() {
			due = append(due, c)
		}
	}
	if len(due) > 0 {
		due[r.state.Choose(len(due))].run(r)
	}
	return true
}
