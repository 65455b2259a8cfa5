package adapt

import (
	"fmt"

	"tallow/core/solve/internal/model"
	"tallow/core/world"
)

// A check evaluates one function of state that World.Verify would. Taking them one at a time keeps
// their paths from multiplying.
type check struct {
	// room, if set, is the only one in which it is evaluated.
	room *world.Room
	run  func(*run)
}

func (m *Model) addChecks() {
	m.checks = nil
	for _, room := range m.stage.Rooms {
		for _, evaluate := range room.Checks() {
			m.addCheck(fmt.Sprintf("room %q", room.ID), room, func(r *run) {
				if r.keep(r.rooms[room]) {
					evaluate(r.traced)
				}
			})
		}
	}
	for _, evaluate := range m.stage.Checks() {
		m.addCheck("the cast", nil, func(r *run) { evaluate(r.traced) })
	}
	for _, b := range m.stage.Bodies {
		m.addBodyChecks(b)
	}
}

func (m *Model) addBodyChecks(b *world.Body) {
	name := fmt.Sprintf("%s %q", b.Kind, b.ID)
	var room *world.Room
	if (b.Kind == "thing" || b.Kind == "exit") && !m.known.moved[b] {
		room = m.stage.Room(b.Home.Room)
	}
	there := func(r *run) bool {
		if b == r.traced.Hero() || r.traced.Carries(b) {
			return true
		}
		return r.present(b) != nil
	}
	if b.Shown.Func != nil {
		m.addCheck(name, room, func(r *run) { there(r) })
	}
	for _, evaluate := range b.Checks() {
		m.addCheck(name, room, func(r *run) {
			if there(r) {
				evaluate(r.traced)
			}
		})
	}
	if evaluate := m.List.Names[b.ID]; evaluate != nil {
		m.add(model.Move{Name: "the name of " + name}, func(r *run) {
			*r.play = Play{Kind: Asked, Name: "inventory"}
			if r.traced.Carries(b) {
				r.fail(evaluate())
			} else if r.play.Name = "look"; b != r.traced.Hero() && r.approach(b, true) {
				r.fail(evaluate())
			}
		})
	}
}

// addCheck adds a move that is possible only when it fails.
func (m *Model) addCheck(name string, room *world.Room, body func(*run)) {
	m.checks = append(m.checks, check{room, body})
	m.add(model.Move{Name: "a function of " + name}, func(r *run) {
		*r.play = Play{Kind: Asked, Name: "look"}
		body(r)
	})
}

// verify tries the checks on a state that is about to pass, and which they would otherwise never see.
// It reports whether this run was given over to one of them.
func (r *run) verify() bool {
	if len(r.checks) == 0 || r.state.Pick(2) == 0 {
		return false
	}
	r.check()
	return true
}

// check tries one of the checks of the hero's room.
func (r *run) check() {
	var due []check
	for _, c := range r.checks {
		if c.room == nil || c.room == r.room() {
			due = append(due, c)
		}
	}
	if len(due) > 0 {
		due[r.state.Pick(len(due))].run(r)
	}
}
