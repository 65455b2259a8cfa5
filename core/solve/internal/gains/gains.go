// Package gains proves a game in which most of what changes is only ever gained.
//
// A latch is a variable that is set once and for good, and a tally a counter that only rises. The
// other variables are the core. For each place and core that play may come to, the proof finds the
// latches that must be set by then. From that least state it looks for a way to win whose every step
// works just as well with any more latches set and any tallies higher.
package gains

import (
	"encoding/binary"
	"errors"
	"math/big"
	"slices"

	"tallow/core/solve/internal/model"
	"tallow/core/solve/internal/plan"
	"tallow/core/solve/internal/search"
	"tallow/core/solve/internal/trace"
)

type role uint8

const (
	free role = iota // it has no say in winning
	core
	latch
	tally
)

type variable struct {
	role role
	// set is a latch's value. implies has what is always gained along with it.
	set     int32
	implies []trace.Effect
}

// A stage is a place and a core. Its least state has the latches that are set however play gets there.
type stage struct {
	least   trace.State
	latches *big.Int
	queued  bool
	proved  bool
}

type prover struct {
	*search.Survey
	variables []variable
	cores     []*trace.Variable
	movesAt   map[model.Place][]*trace.Move
	stages    map[string]*stage
	order     []*stage
	steps     int
}

// ErrTangled says that the handlers have too many ways through them for this kind of proof.
var ErrTangled = errors.New("too many ways through the handlers")

// mostCores, for each place, and mostSteps are where a game has too much else in it than gains.
const mostCores, mostSteps = 32, 2_000_000

// Prove reports whether it has shown that every state of a complete survey can win. It then returns a way to win.
// It may unwind, as the graph's methods do.
func Prove(s *search.Survey, work int) (win plan.Route, stages int) {
	if clocked, watched := s.Timely(); clocked || watched || len(s.Loops()) > 0 || slices.ContainsFunc(s.Variables, s.Crowded) {
		return nil, 0
	}
	p := &prover{Survey: s, stages: map[string]*stage{}, movesAt: map[model.Place][]*trace.Move{}}
	if p.classify(); !p.reach() {
		return nil, 0
	}
	planner := plan.New(s.Graph)
	planner.Matters, planner.Admits = s.Matters, p.sturdy
	for _, at := range p.order {
		if at.proved {
			continue
		}
		route := planner.Seek(at.least, func(step *trace.Step) bool {
			return plan.Wins(step) || step.Outcome == model.Continues && p.proved(step)
		}, work-planner.Work, nil)
		if route == nil {
			return nil, 0
		}
		for _, step := range route {
			if on := p.stages[p.key(step.Before)]; on != nil && p.atLeast(on.least, step.Before) {
				on.proved = true
			}
		}
		if at.proved = true; win == nil {
			win = route
		}
	}
	return win, len(p.order)
}

func (p *prover) of(v *trace.Variable) *variable { return &p.variables[v.Number] }

func (p *prover) classify() {
	p.variables = make([]variable, len(p.Variables))
	for _, v := range p.Variables {
		if p.Matters(v) && v.Counts {
			p.of(v).role = tally
		} else if p.Matters(v) {
			p.of(v).role = latch
		}
	}
	for _, leaf := range p.Leaves {
		for _, zone := range leaf.From.Zones {
			if at := (model.Place{Zone: zone, Mode: leaf.Move.Mode}); leaf.Move.Role != model.Rest && !slices.Contains(p.movesAt[at], leaf.Move) {
				p.movesAt[at] = append(p.movesAt[at], leaf.Move)
			}
		}
		for _, e := range leaf.Effects {
			switch v := p.of(e.Variable); {
			case v.role == tally && (!e.Adds || e.Value < 0), v.role == latch && (e.Value == 0 || v.set != 0 && v.set != e.Value):
				v.role = core
			case v.role == latch:
				v.set = e.Value
			}
		}
	}
	p.cores = slices.DeleteFunc(slices.Clone(p.Variables), func(v *trace.Variable) bool { return p.of(v).role != core })
	met := map[*variable]bool{}
	for _, leaf := range p.Leaves {
		// A rise goes with one latch only, and only with one that is known to be set just then.
		rises := slices.IndexFunc(leaf.Effects, func(e trace.Effect) bool { return p.of(e.Variable).role == latch && e.Knows })
		for i, e := range leaf.Effects {
			v := p.of(e.Variable)
			if v.role != latch {
				continue
			}
			along := slices.DeleteFunc(slices.Clone(leaf.Effects), func(other trace.Effect) bool {
				role := p.of(other.Variable).role
				return other == e || role != latch && (role != tally || i != rises) ||
					met[v] && !slices.ContainsFunc(v.implies, func(was trace.Effect) bool { return was.Variable == other.Variable && was.Value == other.Value })
			})
			v.implies, met[v] = along, true
		}
	}
}

// leastOf returns the state with a place, the core of another state, and some latches with all that they imply.
func (p *prover) leastOf(like trace.State, latches *big.Int) trace.State {
	var effects []trace.Effect
	for _, v := range p.Variables[:len(p.variables)] {
		if own := p.of(v); own.role == core {
			effects = append(effects, trace.Effect{Variable: v, Value: like.Value(v)})
		} else if latches.Bit(v.Number) == 1 {
			effects = append(effects, trace.Effect{Variable: v, Value: own.set})
			effects = append(effects, slices.DeleteFunc(slices.Clone(own.implies), func(e trace.Effect) bool { return !e.Adds })...)
		}
	}
	return trace.State{Place: like.Place}.With(effects)
}

func (p *prover) key(s trace.State) string {
	key := binary.AppendUvarint(binary.AppendUvarint(make([]byte, 0, 32), uint64(s.Zone)), uint64(s.Mode))
	for _, v := range p.cores {
		key = binary.AppendVarint(key, int64(s.Value(v)))
	}
	return string(key)
}

// proved reports whether a step leads to at least the least state of a stage that can win.
func (p *prover) proved(step *trace.Step) bool {
	after := step.After()
	at := p.stages[p.key(after)]
	return at != nil && at.proved && p.atLeast(after, at.least)
}

// atLeast reports whether a state has every latch that another has.
func (p *prover) atLeast(s, other trace.State) bool {
	return !slices.ContainsFunc(p.Variables[:len(p.variables)], func(v *trace.Variable) bool {
		return p.of(v).role == latch && other.Value(v) != 0 && s.Value(v) == 0
	})
}

// reach finds the stages, and reports whether play can meet nothing in them that rules out a proof.
func (p *prover) reach() bool {
	var todo []*stage
	arrive := func(s trace.State, latches *big.Int) {
		key := p.key(s)
		at := p.stages[key]
		if at == nil {
			at = &stage{}
			p.stages[key], p.order = at, append(p.order, at)
		} else if latches = new(big.Int).And(latches, at.latches); latches.Cmp(at.latches) == 0 {
			return
		}
		if at.latches, at.least = latches, s; !at.queued {
			at.queued, todo = true, append(todo, at)
		}
	}
	arrive(trace.State{}, new(big.Int))
	for sound := true; len(todo) > 0; todo = todo[1:] {
		p.Beat()
		at := todo[0]
		at.queued = false
		for _, m := range p.movesAt[at.least.Place] {
			p.follow(p.First(m), way{state: at.least, latches: at.latches}, func(leaf *trace.Node, w way) bool {
				sound = sound && !w.doubted && leaf.Outcome != model.Fails && leaf.Outcome != model.Unknown
				if leaf.Outcome == model.Continues {
					arrive(w.state, w.latches)
				}
				return true
			})
		}
		if !sound || len(p.order) > mostCores*len(p.movesAt) {
			return false
		}
	}
	for _, at := range p.order {
		at.least = p.leastOf(at.least, at.latches)
	}
	return true
}

// sturdy reports whether a step can be taken, and gains as much, from every state above its own.
func (p *prover) sturdy(step *trace.Step) bool {
	if step.Outcome != model.Continues && step.Outcome != model.Wins {
		return false
	}
	after := step.After()
	for _, change := range step.Changes {
		if v := change.Variable; p.of(v).role == tally && change.Value-step.Before.Value(v) != p.implied(step, v) {
			return false // it would rise again for those who had it already, or not
		}
	}
	return p.follow(p.First(step.Move), way{state: step.Before, latches: new(big.Int)}, func(leaf *trace.Node, w way) bool {
		if w.odds > model.Chancy || leaf.Outcome != model.Continues || step.Outcome != model.Continues {
			return w.odds <= model.Chancy && leaf.Outcome == model.Wins
		}
		return w.state.Place == after.Place && !slices.ContainsFunc(slices.Concat(step.Changes, w.changes), func(e trace.Effect) bool {
			v := e.Variable
			return p.of(v).role == core && w.state.Value(v) != after.Value(v) ||
				p.of(v).role == latch && after.Value(v) != 0 && w.latches.Bit(v.Number) == 0 && step.Before.Value(v) == 0
		})
	})
}

// implied returns how far the latches that a step sets account for a tally.
func (p *prover) implied(step *trace.Step, v *trace.Variable) (amount int32) {
	for _, change := range step.Changes {
		for _, e := range p.of(change.Variable).implies {
			if p.of(change.Variable).role == latch && e.Variable == v {
				amount += e.Value
			}
		}
	}
	return amount
}
