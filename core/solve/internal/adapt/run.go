package adapt

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"tallow/core/grid"
	"tallow/core/solve/internal/model"
	"tallow/core/story"
	"tallow/core/world"
)

// A run is one path through a move. It is the world.Tracer meanwhile.
type run struct {
	*Model
	name  string
	body  func(*run)
	state *tape
	stand
	// began is the stand before a handler or a step moved the hero; nil until then.
	began    *stand
	entering *world.Room

	talk, ending, won world.Value
	result            model.Result
	play              *Play

	// changed is set by any write. unsettled is set if more may have changed than this run wrote.
	changed, unsettled bool
	// sighted is the body that is known to be in sight until something changes.
	sighted *world.Body
	// glancing is set while any tile of the hero's zone will do.
	glancing bool
	// reread is set by a read of something that this run wrote.
	reread bool
	// runs counts those of this move so far.
	runs *int
	asking
	resuming
}

// add appends a move. Its body leaves the outcome Impossible unless it gets as far as finish.
func (m *Model) add(name string, modeNumber int, body func(*run)) {
	mode, runs := m.modes[modeNumber], 0
	m.moves = append(m.moves, model.Move{Name: name, Mode: modeNumber, Midway: mode.resume != nil, Run: func(s model.State) model.Result {
		runs++
		r := &run{Model: m, name: name, body: body, runs: &runs, state: &tape{live: s}, stand: stand{region: m.everywhere}, play: &Play{}}
		if mode.resume != nil {
			r.cuts, r.state.recorded, r.state.replaying = mode.resume.cuts, mode.resume.tape, true
		}
		m.traced.Tracer = r
		m.Game.Use(m.traced)
		body(r)
		r.fail(m.traced.Fault())
		return r.conclude()
	}})
}

func (r *run) conclude() model.Result {
	if r.state.replaying || r.state.astray {
		return model.Result{Outcome: model.Unknown, Reason: r.name + " does not always do the same thing", Detail: r.play}
	}
	if r.result.Outcome == model.Impossible {
		return model.Result{}
	}
	result := r.result
	result.From, r.play.Tiles, result.To.Zone = r.region, r.tiles, model.Stay
	if r.began != nil {
		result.From, r.play.Tiles, result.To.Zone = r.began.region, r.began.tiles, r.region.Zones[0]
	}
	for key, value := range r.play.Writes {
		if spot, ok := value.(world.Spot); ok && result.Outcome == model.Continues {
			r.place(r.stage.Body(key.Name), spot)
		}
	}
	r.play.Talk, result.Detail = r.talk, r.play
	return result
}

func (r *run) stopped() bool { return r.result.Outcome != model.Impossible || r.repeats }

// fail ends the run with a script's error, if there is one.
func (r *run) fail(err error) {
	if err == nil || r.result.Outcome == model.Fails || r.result.Outcome == model.Unknown {
		return
	}
	r.result.Outcome, r.result.Reason, r.play.Err = model.Fails, err.Error(), err
}

// giveUp ends the run at something that cannot be followed.
func (r *run) giveUp(format string, args ...any) {
	if !r.stopped() {
		r.result.Outcome, r.result.Reason = model.Unknown, fmt.Sprintf(format, args...)
	}
}

// doubt notes something that is followed only roughly.
func (r *run) doubt(format string, args ...any) {
	if note := fmt.Sprintf(format, args...); !slices.Contains(r.result.Notes, note) {
		r.result.Notes = append(r.result.Notes, note)
	}
}

func (r *run) mark(mark string) {
	if !slices.Contains(r.result.Marks, mark) {
		r.result.Marks = append(r.result.Marks, mark)
	}
}

func (r *run) risk(odds model.Odds) { r.result.Odds = max(r.result.Odds, odds) }

func (r *run) perform(action world.Action) {
	if r.action = action; !r.play.Acted {
		r.play.Action, r.play.Acted = action, true
	}
	err := story.Perform(r.Game, r.traced, action, r.answer)
	if !errors.Is(err, errCut) && !r.play.Paused {
		r.fail(err)
	}
}

// longestChain is how many guards in a row may react to one move.
const longestChain = 50

// finish runs an action, which may be nil, and then all that the story would before the player's next turn.
func (r *run) finish(action world.Action) {
	for chain := 0; !r.stopped(); chain++ {
		if action != nil {
			r.perform(action)
		}
		if r.stopped() || r.end() {
			return
		}
		r.settleFollowers()
		if talk, open := r.talk.(string); open {
			r.result.Outcome, r.result.To.Mode = model.Continues, r.conversation(talk)
		} else if action = r.noticed(); action == nil {
			r.result.Outcome = model.Continues
		} else if r.play.Acted && r.verify() {
			return
		} else if chain == longestChain {
			r.giveUp("after %s, guards set each other off more than %d times", r.name, longestChain)
		}
	}
}

// end reports whether the game is over.
func (r *run) end() bool {
	id, over := r.ending.(string)
	if over && !r.verify() {
		r.mark(MarkEnding + id)
		r.result.Outcome, r.play.Ending = model.Loses, id
		if r.won == true {
			r.result.Outcome = model.Wins
		}
	}
	return over
}

// local returns the variables that live in the place or the outcome, not in the search's state.
func (r *run) local(key world.Key) *world.Value {
	switch key {
	case world.Talk:
		return &r.talk
	case world.Ending:
		return &r.ending
	case world.Won:
		return &r.won
	}
	return nil
}

// Read implements world.Tracer.
func (r *run) Read(key world.Key) world.Value {
	switch {
	case key == world.HeroRoom:
		return r.room().ID
	case key == world.HeroTile && r.glancing:
		return r.anyTile()
	case key == world.HeroTile:
		return r.tile()
	case r.local(key) != nil:
		return *r.local(key)
	}
	value := r.state.Read(r.traceName(key))
	if value == (following{}) {
		return r.nearHero()
	}
	return value
}

// Is implements world.Tracer.
func (r *run) Is(key world.Key, value world.Value) bool { return r.state.Is(r.traceName(key), value) }

func (r *run) traceName(key world.Key) string {
	_, written := r.play.Writes[key]
	r.reread = r.reread || written
	name := r.Model.name(key)
	if len(r.fresh) < longestPiece && !slices.Contains(r.fresh, name) {
		r.fresh = append(r.fresh, name)
	}
	return name
}

// Write implements world.Tracer.
func (r *run) Write(key world.Key, value world.Value) {
	r.sighted = nil
	switch {
	case key == world.HeroRoom:
		id, _ := value.(string)
		r.entering = r.stage.Room(id)
	case key == world.HeroTile:
		r.releaseFollowers()
		if r.entering != r.room() {
			r.mark(MarkRoom + r.entering.ID)
		}
		tile, _ := value.(grid.Point)
		r.moveHero(r.entering, tile)
	case r.local(key) != nil:
		*r.local(key) = value
	default:
		r.set(key, value)
	}
}

func (r *run) set(key world.Key, value model.Value) {
	if r.play.Writes == nil {
		r.play.Writes = map[world.Key]model.Value{}
	}
	r.play.Writes[key], r.changed = value, true
	r.state.Write(r.Model.name(key), value)
	if spot, ok := value.(world.Spot); ok && spot.Held {
		r.mark(MarkItem + key.Name)
	} else if ok {
		r.visit(r.stage.Body(key.Name), spot.Room)
	}
	r.result.Hurries = r.result.Hurries || key.Space == world.SpaceTimer && value == true
}

// AnyTile implements world.Tracer.
func (r *run) AnyTile() grid.Point {
	r.splitZones()
	return r.anyTile()
}

// Visitors implements world.Tracer.
func (r *run) Visitors(room *world.Room) []*world.Body { return r.visitors[room.ID] }

// Sighted implements world.Tracer.
func (r *run) Sighted(b *world.Body) bool { return b == r.sighted }

// Reseed implements world.Tracer.
func (r *run) Reseed() {
	r.doubt("%s calls math.randomseed, after which rolls are no longer chance", r.name)
}

// Pinpoint implements world.Tracer.
func (r *run) Pinpoint(b *world.Body, place string) {
	place = cmp.Or(place, r.name)
	_, placed := r.play.Writes[placeKey(b)]
	switch {
	case b.ID == world.HeroID:
		if len(r.candidates()) > 1 {
			r.doubt("%s: the script reads the hero's exact tile", place)
		}
	case b.Walker != nil && !placed && (len(b.Walker.Patrol) > 0 || !b.Walker.Follow.Never()):
		r.doubt("%s: the script reads the exact tile of %q, who wanders", place, b.ID)
	}
}

func placeKey(b *world.Body) world.Key { return world.Key{Space: world.SpacePlace, Name: b.ID} }
