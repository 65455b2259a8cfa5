package solve

import (
	"context"
	"math"
	"slices"
	"time"

	"tallow/core/solve/internal/adapt"
	"tallow/core/solve/internal/model"
	"tallow/core/solve/internal/plan"
	"tallow/core/solve/internal/trace"
	"tallow/core/solve/moves"
	"tallow/core/story"
	"tallow/core/world"
)

// A Hinter finds the next useful step. It keeps what it has learnt of the game, and its last route,
// which usually covers the next question too.
type Hinter struct {
	game   moves.Game
	solver *solver
	// plan wins from the moment last asked about, in graph.
	plan  plan.Plan
	graph *trace.Graph
	last  moves.Hint
}

// NewHinter returns a Hinter that has the game to itself.
func NewHinter(game moves.Game) *Hinter { return &Hinter{game: game} }

// Hint returns words for the player at a moment of play: the next step towards a win, or that there is none.
func (h *Hinter) Hint(ctx context.Context, moment *story.Snapshot) (string, error) {
	if moment.Asking {
		// The step that opened this prompt is as near as a hint comes to giving its answer.
		moment = moment.Before()
	}
	moment, err := settled(h.game, moment)
	if err == nil && h.solver == nil {
		h.solver, err = newSolver(h.game, Options{})
	}
	if err != nil {
		return "", err
	}
	w := moment.World.Clone()
	w.Stage = h.game.Stage()
	hint := h.next(ctx, moment, w)
	if hint.Room == w.Placed(w.Hero()).Room {
		hint.Room = ""
	}
	if slices.Equal(hint.Action, h.last.Action) {
		hint.Asked = h.last.Asked + 1
	}
	h.last = hint
	h.game.Use(w)
	if probe, ok := h.game.(moves.Probe); ok {
		return probe.Word(hint)
	}
	return h.game.Hint(hint.Action, hint.Room, hint.Asked)
}

func excuse(word string) moves.Hint { return moves.Hint{Action: world.Action{word}} }

const (
	// quickHint is how long a search may take before the author's walkthrough is preferred, if the player is on it.
	quickHint = 400 * time.Millisecond
	// These bound the moves tried in a first search for a win, and in making the route a good one.
	hintSeeking, hintPolishing = 1_000_000, 400_000
)

func (h *Hinter) next(ctx context.Context, moment *story.Snapshot, w *world.World) (hint moves.Hint) {
	if w.Get(world.Ending) != nil {
		return excuse(moves.ExcuseOver)
	}
	s := h.solver
	quick, cancel := context.WithTimeout(ctx, quickHint)
	defer cancel()
	seek := func() { hint = s.hintOf(h.seek(s.observe(w)), w) }
	for _, stage := range []func() error{
		func() error { return s.attempt(quick, 1, seek) },
		func() error { return s.attempt(ctx, 0.5, func() { hint = h.onExample(w) }) },
		func() error { return s.attempt(ctx, 0.3, func() { hint = s.hintOf(h.nearExample(s.observe(w)), w) }) },
		func() error { return s.attempt(ctx, 0.3, seek) },
		func() error { return s.attempt(ctx, 0.3, func() { hint = h.despair(s.observe(w)) }) },
		func() (err error) {
			hint, err = h.solveFrom(ctx, moment, w)
			return err
		},
	} {
		if stage() == nil && hint.Action != nil {
			return hint
		}
	}
	return excuse(moves.ExcuseUnknown)
}

// cautious returns a planner that takes no step with worse odds.
func cautious(g *trace.Graph, odds model.Odds) *plan.Planner {
	p := plan.New(g)
	p.Admits = func(step *trace.Step) bool { return step.Odds <= odds }
	return p
}

// seek returns the rest of the last route if that still wins, else a new one, or nil.
func (h *Hinter) seek(from trace.State) plan.Route {
	s := h.solver
	if h.graph == s.graph {
		if route := h.resume(from, h.plan); route != nil {
			return h.keep(route)
		}
	}
	for odds := model.Sure; odds <= model.Chancy; odds++ {
		if route := cautious(s.graph, odds).Seek(from, plan.Wins, hintSeeking, nil); route != nil {
			return h.keep(route)
		}
	}
	return nil
}

// resume returns the shortest way to win by the rest of a plan, part of which the player may have done, or nil.
func (h *Hinter) resume(from trace.State, whole plan.Plan) (best plan.Route) {
	p := cautious(h.solver.graph, model.Unsure)
	nearest, least := 0, math.MaxInt
	for i, deed := range whole {
		if distance := p.Distance(from, deed.Before); distance <= least {
			nearest, least = i, distance
		}
	}
	for _, first := range slices.Compact([]int{nearest, max(nearest-1, 0), 0}) {
		if best = p.CarryOut(from, whole[min(first, len(whole)):], plan.Wins); best != nil {
			break
		}
	}
	return best
}

// keep remembers a route, and returns it made to do first what opens the way soonest, nearest first.
func (h *Hinter) keep(route plan.Route) plan.Route {
	s := h.solver
	p := cautious(s.graph, slices.MaxFunc(route, func(a, b *trace.Step) int { return int(a.Odds) - int(b.Odds) }).Odds)
	h.plan, h.graph = p.Deeds(route), s.graph
	rooms := roomsFrom(s, p, route[0].Before)
	route = p.Focus(p.Polish(route, plan.Wins, hintPolishing), func(step *trace.Step) bool {
		after := step.After()
		after.Mode = 0
		return step.Outcome == model.Continues && slices.ContainsFunc(roomsFrom(s, p, after), func(room *world.Room) bool { return !slices.Contains(rooms, room) })
	}, plan.Wins, hintPolishing)
	h.plan = p.Deeds(route)
	return route
}

// roomsFrom returns those that the hero can walk to, or into, from a state.
func roomsFrom(s *solver, p *plan.Planner, from trace.State) (rooms []*world.Room) {
	for _, z := range p.Zones(from) {
		if room := s.model.Zones.Zones[z].Room; !slices.Contains(rooms, room) {
			rooms = append(rooms, room)
		}
	}
	return rooms
}

// hintOf returns the first step of a route that the player would not take unasked.
func (s *solver) hintOf(route plan.Route, w *world.World) moves.Hint {
	p := plan.New(s.graph)
	for i, step := range route {
		play := s.playOf(step)
		particular := play.Picked && p.Varies(step)
		opensTopics := step.To.Mode != 0 && step.Before.Mode == 0 && len(step.Changes) == 0 && i+1 < len(route) && s.playOf(route[i+1]).Key != ""
		if play.Action == nil || play.Kind == adapt.Opening || play.Kind == adapt.Topic && play.Key == "" || (p.Walks(step) || opensTopics) && !particular {
			continue
		}
		hint := moves.Hint{Action: play.Action, Room: s.model.Zones.Zones[step.Before.Zone].Room.ID}
		if target := s.model.Game.Stage().Body(play.Command.Target); particular ||
			play.Tiles != nil && target != nil && s.model.Afar(play.Command) && (hint.Room != w.Room().ID || !slices.Contains(play.Tiles, w.Tile())) {
			hint.Stand = new(world.NearestOf(play.Tiles, w.Tile()))
		}
		return hint
	}
	return moves.Hint{}
}

// onExample returns what the author's walkthrough does next, if the player has done just what it does.
func (h *Hinter) onExample(w *world.World) moves.Hint {
	e := h.solver.example()
	if e == nil {
		return moves.Hint{}
	}
	key := func(w *world.World) string {
		return string(w.AppendMoment(nil, false, func(key world.Key, value world.Value) world.Value {
			if key.Space == world.SpaceOrder || key == world.Talk {
				return nil
			}
			return value
		}))
	}
	now, here := key(w), w.Room()
	for i, t := range slices.Backward(e.turns) {
		if t.world.Placed(t.world.Hero()).Room != here.ID || key(t.world) != now {
			continue
		}
		for ; i < len(e.turns); i++ {
			t = e.turns[i]
			if n := len(t.actions); n > 0 && (i == len(e.turns)-1 || key(e.turns[i+1].world) != now) {
				return moves.Hint{Action: h.solver.telling(t.actions), Room: t.world.Placed(t.world.Hero()).Room}
			}
		}
	}
	return moves.Hint{}
}

// telling returns the last of one turn's actions that is a command or a topic, else the first.
func (s *solver) telling(actions []world.Action) world.Action {
	for _, action := range slices.Backward(actions) {
		if s.model.MoveName(action) != "" {
			return action
		}
	}
	return actions[0]
}

// nearExample returns a way to win by the rest of the author's walkthrough, or nil.
func (h *Hinter) nearExample(from trace.State) plan.Route {
	s, p := h.solver, plan.New(h.solver.graph)
	if s.winning == nil {
		s.winning = s.followExample(p)
	}
	route := h.resume(from, p.Deeds(s.winning))
	if route != nil {
		h.plan, h.graph = p.Deeds(route), s.graph
	}
	return route
}

// despair says that the game is lost, if even with nothing used up it could not be won.
func (h *Hinter) despair(from trace.State) moves.Hint {
	if h.solver.newHunter(firstHunt.paths).Hopeless(from, nil) {
		return excuse(moves.ExcuseStuck)
	}
	return moves.Hint{}
}

// solveFrom searches all that can follow a moment.
func (h *Hinter) solveFrom(ctx context.Context, moment *story.Snapshot, w *world.World) (hint moves.Hint, err error) {
	s, err := newSolver(h.game, Options{From: moment})
	if err != nil {
		return hint, err
	}
	err = s.attempt(ctx, 1, func() {
		s.completeSurvey(s.limits(false))
		if s.analyse(); !s.analysis.Winnable() {
			hint = excuse(moves.ExcuseStuck)
			return
		}
		p := s.planner()
		if route := p.Follow(trace.State{}, s.analysis.Win(trace.State{})); route != nil {
			hint = s.hintOf(p.Polish(route, plan.Wins, hintPolishing), w)
		}
	})
	return hint, err
}
