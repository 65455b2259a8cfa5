package trace

import (
	"encoding/binary"
	"slices"

	"tallow/core/solve/internal/model"
)

// A State is one state of a model. It never changes, and its zero value is the start.
type State struct {
	model.Place
	// values is by number of variable. One past its end has its initial value.
	values []int32
}

// Value returns the number of a variable's value.
func (s State) Value(v *Variable) int32 {
	if v.Number < len(s.values) {
		return s.values[v.Number]
	}
	return 0
}

// With returns s after some effects.
func (s State) With(effects []Effect) State {
	if len(effects) > 0 {
		s.values = slices.Clone(s.values)
	}
	for _, e := range effects {
		n := e.Variable.Number
		if n >= len(s.values) {
			s.values = slices.Concat(s.values, make([]int32, n+1-len(s.values)))
		}
		s.values[n] = e.On(s.values[n])
	}
	return s
}

// Key is equal for equal states.
func (s State) Key() string {
	key := binary.AppendUvarint(binary.AppendUvarint(nil, uint64(s.Zone)), uint64(s.Mode))
	for n, value := range s.values {
		if value != 0 {
			key = binary.AppendVarint(binary.AppendUvarint(key, uint64(n)), int64(value))
		}
	}
	return string(key)
}

// StateAt returns the state with some values; the other variables have their initial ones.
func (g *Graph) StateAt(place model.Place, values func(yield func(string, model.Value) bool)) State {
	var effects []Effect
	for name, value := range values {
		v := g.Variable(name)
		effects = append(effects, Effect{Variable: v, Value: v.Intern(value)})
	}
	return State{Place: place}.With(effects)
}

// A Step is one way in which a move can go from a state, up to the player's next turn.
type Step struct {
	Move   *Move
	Before State
	// Leaves are the ends of the move and of each Rest after it.
	Leaves []*Node
	// Changes are the new values of the variables that end up different.
	Changes []Effect
	To      model.Place
	Outcome model.Outcome
	Odds    model.Odds
	Timing  model.Timing
}

// After returns the state that a step leads to.
func (s *Step) After() State {
	after := s.Before.With(s.Changes)
	after.Place = s.To
	return after
}

// Last returns the leaf at which s ends.
func (s *Step) Last() *Node { return s.Leaves[len(s.Leaves)-1] }

// A Trial says which of a move's steps to look for.
type Trial struct {
	// Nearest, if set, lets the move begin in other zones than the state's: it returns the best of a region, if any will do.
	Nearest func(*model.Region) (zone int, ok bool)
	// Hasty tries only a few of each Pick, and of each Choose among very many.
	Hasty bool
	// Stops has the modes of the rests at which a step is to end.
	Stops map[int]bool
}

// Try yields the steps of a move from a state, and reports whether yield wanted them all.
func (g *Graph) Try(m *Move, from State, how Trial, yield func(*Step) bool) bool {
	if m.Mode != from.Mode {
		return true
	}
	t := trial{Graph: g, Trial: how, yield: yield}
	t.step = Step{Move: m, Before: from, To: from.Place}
	return t.follow(g.Root(m, &t))
}

type trial struct {
	*Graph
	Trial
	yield func(*Step) bool
	// step is the part so far. moved is set once it has left the zone where it began.
	step  Step
	moved bool
	// rested has where the rests have been begun, since many ways may lead to each.
	rested map[string]bool
}

func (t *trial) value(v *Variable) int32 {
	for _, change := range t.step.Changes {
		if change.Variable == v {
			return change.Value
		}
	}
	return t.step.Before.Value(v)
}

func (t *trial) Values(v *Variable) []int32 { return []int32{t.value(v)} }

func (t *trial) Reaches(region *model.Region) bool {
	_, ok := t.zoneIn(region)
	return ok
}

func (t *trial) zoneIn(region *model.Region) (int, bool) {
	if here := region.Has(t.step.To.Zone); here || t.Nearest == nil || t.moved {
		return t.step.To.Zone, here
	}
	return t.Nearest(region)
}

// A hasty trial tries all of a Pick or a Choose only among so many.
const fewPicks, fewChoices = 4, 32

func (t *trial) follow(n *Node) bool {
	for n.Variable != nil {
		n = t.Child(n, n.Label(t.value(n.Variable)), t)
	}
	if n.Kind == Leaf {
		return n.Outcome == model.Impossible || t.end(n)
	}
	count, step, moved := n.Against, t.step, t.moved
	if t.Hasty && ((n.Kind == Pick || n.Kind == Fate) && count > fewPicks || n.Kind == Choose && count > fewChoices) {
		count = 1
	}
	for label := range count {
		t.step, t.moved = step, moved
		if n.Kind == Within && !t.enter(n.Regions[label]) {
			continue
		}
		if !t.follow(t.Child(n, label, t)) {
			return false
		}
	}
	return true
}

func (t *trial) enter(region *model.Region) bool {
	zone, ok := t.zoneIn(region)
	if ok && !t.moved {
		t.step.Before.Zone, t.step.To.Zone = zone, zone
	}
	return ok
}

func (t *trial) end(leaf *Node) bool {
	if !t.enter(leaf.From) {
		return true
	}
	s := &t.step
	s.Leaves = append(slices.Clip(s.Leaves), leaf)
	for _, e := range leaf.Effects {
		value := e.On(t.value(e.Variable))
		s.Changes = slices.DeleteFunc(slices.Clone(s.Changes), func(change Effect) bool { return change.Variable == e.Variable })
		if value != s.Before.Value(e.Variable) {
			s.Changes = append(s.Changes, Effect{Variable: e.Variable, Value: value})
		}
	}
	s.To, s.Outcome, s.Odds, s.Timing = leaf.After(s.To), leaf.Outcome, max(s.Odds, leaf.Odds), s.Timing|leaf.Timing
	t.moved = t.moved || leaf.To.Zone != model.Stay
	rest := t.RestOf(leaf)
	if rest == nil || t.Stops[rest.Mode] {
		return t.yield(new(*s))
	}
	key := []byte{byte(s.Odds)}
	for _, n := range [...]int{s.Before.Zone, s.To.Zone, s.To.Mode} {
		key = binary.AppendUvarint(key, uint64(n))
	}
	for _, change := range s.Changes {
		key = binary.AppendVarint(binary.AppendUvarint(key, uint64(change.Variable.Number)), int64(change.Value))
	}
	const longest = 2000 // a loop of dice may count for ever
	if t.rested[string(key)] || len(t.rested) > longest {
		return true
	}
	if t.rested == nil {
		t.rested = map[string]bool{}
	}
	t.rested[string(key)] = true
	return t.follow(t.Root(rest, t))
}
