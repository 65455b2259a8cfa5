package adapt

import (
	"errors"
	"fmt"
	"slices"

	"tallow/core/grid"
	"tallow/core/solve/internal/dice"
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
	lasting
	piece
	asking
	resuming

	entering    *world.Room
	ending, won world.Value
	inspecting  bool
	rolledMany  bool
}

// lasting is what a run still knows after a cut.
type lasting struct {
	stand
	talk, after world.Value
	// vague is set while the player has no say in which tile of the stand the hero is on.
	vague bool
	// stepped is set once the hero has walked to the stand. jolted is set once a handler has moved the hero or a patrol.
	stepped, jolted bool
	// unasked is set for a timer or a patrol, as against the player's own move.
	unasked bool
	// chain counts the actions that have followed the first.
	chain int
}

// A piece is what a run knows only until its next cut.
type piece struct {
	// began is the stand before a handler or a step moved the hero; nil until then.
	began  *stand
	result model.Result
	play   *Play
	// changed is set if anything may have changed since the player's last turn.
	changed bool
	// sighted is the body that is known to be in sight, until the engine has asked.
	sighted *world.Body
	// glancing is set while the engine's own questions have the same answer on every tile of the hero's zone.
	glancing bool
	// spotted has the tiles that those who roam are taken to be on, and placed where bodies have been put.
	spotted map[*world.Body]grid.Point
	placed  map[*world.Body]world.Spot
	counted []count
	tests   int
	cup     dice.Cup
	// sites has where each prompt was asked, and fresh the variables asked about.
	sites []string
	fresh []*variable
	// looped is set once an item of a loose list has been read, and aiming while a move to any tile is under way.
	looped, aiming bool
	// wrote is set once a variable has been written.
	wrote bool
	// scripted is set once a script has begun to ask. wide adds up its reads that may have many answers.
	scripted    bool
	wide, uncut int
}

func (r *run) newPiece(play Play) {
	r.piece = piece{play: &play, cup: dice.Cup{Choose: r.state.Choose}}
}

// add appends a move. Its body leaves the outcome Impossible unless it gets as far as finish.
func (m *Model) add(move model.Move, body func(*run)) {
	mode := m.modes[move.Mode]
	move.Run = func(s model.State) model.Result {
		r := &run{Model: m, name: move.Name, body: body, state: &tape{live: s}}
		r.region = m.everywhere
		r.newPiece(Play{})
		if mode.resume != nil {
			r.cuts, r.state.recorded, r.state.replaying = mode.resume.cuts, mode.resume.tape, true
		}
		m.traced.Tracer = r
		m.Game.Use(m.traced)
		defer r.leave()
		body(r)
		if fault := m.traced.Fault(); !r.wasCut {
			r.fail(fault)
		}
		return r.conclude()
	}
	m.moves = append(m.moves, move)
}

func (r *run) leave() {
	if r.inspecting {
		r.Probe.Inspect(nil)
	}
}

func (r *run) conclude() model.Result {
	if r.state.replaying || r.state.astray {
		return model.Result{Outcome: model.Unknown, Reason: r.name + " does not always do the same thing", Detail: r.play}
	}
	if r.cup.Sampled {
		r.doubt("%s computes with a fraction, or rolls dice that can fall in too many ways, and only %d results were tried", r.name, dice.Samples)
	}
	if r.result.Outcome == model.Impossible && len(r.result.Doubts) > 0 {
		r.result.Outcome, r.result.Reason = model.Unknown, r.result.Doubts[0]
	} else if r.result.Outcome == model.Impossible {
		return model.Result{}
	}
	if r.writeCounts(); slices.ContainsFunc(r.cup.Rolls, func(roll dice.Roll) bool { return roll.N != 1 }) {
		r.risk(model.Chancy)
	}
	result := r.result
	result.From, r.play.Tiles, result.To.Zone = r.region, r.tiles, model.Stay
	if r.began != nil {
		result.From, r.play.Tiles, result.To.Zone = r.began.region, r.began.tiles, r.region.Zones[0]
		result.OtherZones = r.region.Zones[1:]
	}
	if result.Outcome == model.Continues {
		r.notePlaced()
	}
	r.play.Talk, r.play.Rolls, result.Detail = r.talk, r.cup.Rolls, r.play
	return result
}

func (r *run) stopped() bool { return r.result.Outcome != model.Impossible }

// fail ends the run with a script's error, if there is one.
func (r *run) fail(err error) {
	if err == nil || r.result.Outcome == model.Fails || r.result.Outcome == model.Unknown {
		return
	}
	r.Spell(err.Error())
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
	if note := fmt.Sprintf(format, args...); !slices.Contains(r.result.Doubts, note) {
		r.result.Doubts = append(r.result.Doubts, note)
	}
}

// blindly returns a doubt for which Blind is to hold.
func (r *run) blindly(format string, args ...any) string {
	doubt := fmt.Sprintf(format, args...)
	r.learnt.blind[doubt], r.stale = true, r.stale || r.rolledMany && len(r.known.blind) == 0
	return doubt
}

func (r *run) mark(mark string) {
	if !slices.Contains(r.result.Marks, mark) {
		r.result.Marks = append(r.result.Marks, mark)
	}
}

func (r *run) risk(odds model.Odds) { r.result.Odds = max(r.result.Odds, odds) }

func (r *run) perform(action world.Action) {
	if r.play.Action == nil {
		r.play.Action = action
	}
	if r.List.Appends && r.Probe != nil {
		r.inspect()
	}
	if err := story.Perform(r.Game, r.traced, action, r.answer); !errors.Is(err, errCut) && !r.stopped() {
		r.fail(err)
	}
	if r.sighted = nil; r.aiming {
		r.Settle(coordinate) // the move went elsewhere, as to a schedule
	}
}

// longestChain is how many actions in a row may follow from one move. The work grows with its square.
const longestChain = 12

// finish runs an action, which may be nil, and then all that the story would before the player's next turn.
func (r *run) finish(action world.Action) {
	for ; !r.stopped(); r.chain++ {
		if action != nil {
			r.perform(action)
		}
		if r.stopped() || r.end() {
			return
		}
		if r.closeTalk(); r.after == true {
			if action = r.traced.Due(); r.join("after") || r.verify() {
				return
			}
		} else if talk, open := r.talk.(string); open {
			r.result.Outcome, r.result.To.Mode = model.Continues, r.conversation(talk)
		} else if action = r.noticed(); action == nil {
			r.settleFollowers()
			r.expose()
			r.result.Outcome = max(r.result.Outcome, model.Continues)
		} else if r.play.Action != nil && r.verify() {
			return
		} else if r.chain == longestChain {
			r.giveUp("after %s, handlers set each other off more than %d times", r.name, longestChain)
		}
	}
}

// end reports whether the game is over.
func (r *run) end() bool {
	id, over := r.ending.(string)
	// A long last scene has many paths, which would each be tried with every check.
	cut := over && len(r.fresh) >= longestPiece && len(r.checks) > 0 && r.join(fmt.Sprint("ending", r.won, id))
	if over && !cut && !r.verify() {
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
	case world.AfterDue:
		return &r.after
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
	return r.read(key)
}

// Is implements world.Tracer.
func (r *run) Is(key world.Key, value world.Value) bool { return r.state.Is(r.ask(key).name, value) }

// Write implements world.Tracer.
func (r *run) Write(key world.Key, value world.Value) {
	switch {
	case key == world.HeroRoom:
		id, _ := value.(string)
		r.entering = r.stage.Room(id)
	case key == world.HeroTile:
		tile, _ := value.(grid.Point)
		r.mark(MarkRoom + r.entering.ID)
		if r.jolted = true; r.aiming {
			r.scatter(r.traced.Hero(), r.entering)
		} else {
			r.moveHero(r.entering, tile)
		}
	case r.local(key) != nil:
		*r.local(key) = value
	case key.Space == world.SpacePlace:
		spot, _ := value.(world.Spot)
		if b := r.stage.Body(key.Name); r.aiming {
			r.scatter(b, r.stage.Room(spot.Room))
		} else {
			r.put(b, spot)
		}
	default:
		if r.set(key, value); key.Space == world.SpaceTimer && value == true {
			r.result.Timing |= model.Hurries
		}
	}
}

// Visitors implements world.Tracer.
func (r *run) Visitors(room *world.Room) []*world.Body { return r.known.visitors[room.ID] }

// Sighted implements world.Tracer.
func (r *run) Sighted(b *world.Body) bool {
	sighted := b == r.sighted
	r.sighted = nil
	return sighted
}

// Listed implements world.Locator.
func (r *run) Listed() {
	if r.List.Ordered {
		r.doubt("%s may depend on the order of an inventory", r.name)
	}
}

// mostRolls is how many rolls a run may make between two cuts. A die of more than manyFaces is large.
const mostRolls, manyFaces = 40, 500

// Roll implements world.Tracer.
func (r *run) Roll(n int) float64 {
	if r.dice != nil {
		return r.dice.Roll(n)
	}
	if len(r.cup.Rolls) >= mostRolls {
		r.giveUp("%s rolls more than %d times", r.name, mostRolls)
	}
	if r.stopped() {
		return r.origin.Clone().Roll(n) // the script is about to be abandoned
	}
	if r.rolledMany = r.rolledMany || n > manyFaces; n > manyFaces && len(r.known.blind) > 0 {
		return r.cup.Sample(n)
	}
	value := r.cup.Roll(n)
	if n == 0 && r.Probe == nil {
		return r.cup.Settle(value)
	} else if n == 0 {
		r.inspect()
	}
	return value
}

// Fraction implements world.Tracer.
func (r *run) Fraction([]float64) float64 { return r.Roll(0) }

// Reseed implements world.Tracer.
func (r *run) Reseed() {
	r.doubt("%s", r.blindly("%s calls math.randomseed, after which rolls are no longer chance", r.name))
}
