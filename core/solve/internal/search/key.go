package search

import (
	"cmp"
	"encoding/binary"
	"slices"

	"tallow/core/solve/internal/model"
	"tallow/core/solve/internal/trace"
)

// A shape is what a part of a move does to the key variables. Equal shapes are the same pointer,
// and nil does nothing.
type shape struct {
	number int
	// fork, if set, asks about a variable, and labels says which answer leads to each child.
	// With neither a fork nor a class, the shape is any of its children.
	fork     *trace.Node
	labels   []int32
	children []*shape
	// A shape with a class has its effects, and then goes on as its one child, if it has one.
	*class
	effects []trace.Effect
}

// A class is all that tells two ends of a move apart, but for the variables.
type class struct {
	from *model.Region
	to   model.Place
	// outcome is Impossible for a mark, whose name is the reason.
	outcome model.Outcome
	odds    model.Odds
	timing  model.Timing
	reason  string
}

// then returns the class of c followed by next.
func (c class) then(next class) class {
	if c.to.Zone != model.Stay {
		next.from = c.from
		if next.to.Zone == model.Stay {
			next.to.Zone = c.to.Zone
		}
	}
	next.odds, next.timing = max(c.odds, next.odds), c.timing|next.timing
	return next
}

// A care says which ends of a move count.
type care uint8

const (
	gains  care = iota // those that change something or win; a player need not make a move that does neither
	losses             // those too that lose
	all
)

// A key is the variables that the search tracks. No other variable has any say in what a move does
// to them, to the place or to the outcome, so states that agree on the key have the same future.
type key struct {
	*Survey
	has   []bool
	moves []*trace.Move
	// shapes has the shape of each move. That of a Clock or a Watch with no say is nil.
	shapes map[*trace.Move]*shape

	wanted  map[string]bool
	grew    bool
	known   map[string]*shape
	rests   map[restKey]*shape
	regions map[*model.Region]int
}

type restKey struct {
	*trace.Move
	care
	mode int
}

// findKey returns the least key that also decides which of the wanted marks are reached.
func (s *Survey) findKey(wanted map[string]bool) *key {
	k := &key{Survey: s, has: make([]bool, len(s.Variables)), moves: s.wholeMoves(), wanted: wanted, grew: true}
	for _, v := range s.Variables {
		k.has[v.Number] = s.Crowded(v)
	}
	for k.grew {
		k.grew, k.shapes = false, map[*trace.Move]*shape{}
		k.known, k.rests, k.regions = map[string]*shape{}, map[restKey]*shape{}, map[*model.Region]int{}
		for _, m := range slices.Backward(k.moves) {
			s.Beat()
			k.shapes[m] = k.moveShape(m)
		}
	}
	k.known, k.rests = nil, nil
	return k
}

func (k *key) moveShape(m *trace.Move) *shape {
	switch root := k.First(m); m.Role {
	case model.Clock, model.Watch:
		if k.shape(root, losses, m.Mode) == nil {
			return nil
		}
		return k.shape(root, all, m.Mode)
	case model.Rest, model.Reply:
		return k.shape(root, all, m.Mode)
	default:
		return k.shape(root, gains, m.Mode)
	}
}

// shape returns the shape of n, part of a move of some mode, adding to the key each variable that makes a difference to it.
func (k *key) shape(n *trace.Node, c care, mode int) *shape {
	if n.Kind == trace.Leaf {
		return k.leafShape(n, c, mode)
	}
	s, alike := shape{fork: n}, n.Variable == nil || !k.Crowded(n.Variable)
	var first *shape
	count := 0
	for label, child := range n.Branches {
		if !k.Has(child) {
			continue
		}
		below := k.shape(child, c, mode)
		if count++; count == 1 {
			first = below
		}
		if alike = alike && below == first; below != nil {
			s.labels, s.children = append(s.labels, label), append(s.children, below)
		}
	}
	switch {
	case len(s.children) == 0:
		return nil
	case alike:
		return first
	case n.Kind == trace.Fate:
		unsure := &class{to: model.Place{Zone: model.Stay}, odds: model.Unsure}
		return k.classShape(unsure, nil, k.anyOf(s.children))
	case n.Variable == nil:
		return k.anyOf(s.children)
	}
	k.grew, k.has[n.Variable.Number] = k.grew || !k.has[n.Variable.Number], true
	id := appendNumbers([]byte{'f'}, int(n.Kind), n.Variable.Number, int(n.Against))
	for i, child := range s.children {
		id = appendNumbers(id, int(s.labels[i]), child.number)
	}
	return k.intern(id, s)
}

func (k *key) anyOf(shapes []*shape) *shape {
	var s shape
	for _, one := range shapes {
		if one != nil && one.fork == nil && one.class == nil {
			s.children = append(s.children, one.children...)
		} else if one != nil {
			s.children = append(s.children, one)
		}
	}
	slices.SortFunc(s.children, func(a, b *shape) int { return cmp.Compare(a.number, b.number) })
	switch s.children = slices.Compact(s.children); len(s.children) {
	case 0:
		return nil
	case 1:
		return s.children[0]
	}
	id := []byte{'a'}
	for _, child := range s.children {
		id = appendNumbers(id, child.number)
	}
	return k.intern(id, s)
}

func (k *key) leafShape(n *trace.Node, c care, mode int) *shape {
	if n.Outcome == model.Impossible {
		return nil
	}
	var shapes []*shape
	aside := func(outcome model.Outcome, reason string) {
		shapes = append(shapes, k.classShape(&class{from: n.From, outcome: outcome, odds: n.Odds, reason: reason}, nil, nil))
	}
	for _, doubt := range n.Doubts {
		aside(model.Unknown, doubt)
	}
	for _, mark := range n.Marks {
		if k.wanted[mark] {
			aside(model.Impossible, mark)
		}
	}
	if shapes == nil {
		return k.endShape(n, c, mode)
	}
	return k.anyOf(append(shapes, k.endShape(n, c, mode)))
}

func (k *key) endShape(n *trace.Node, c care, mode int) *shape {
	var effects []trace.Effect
	for _, e := range n.Effects {
		if !k.has[e.Variable.Number] {
			continue
		}
		// What a variable was saves work only if it has many values, and otherwise keeps like shapes apart.
		if e.Knows = e.Knows && e.Variable.Size() > eagerValues; !e.Knows {
			e.Was = 0
		}
		effects = append(effects, e)
	}
	own := class{n.From, n.To, n.Outcome, n.Odds, n.Timing &^ model.Hurries, n.Reason}
	if n.To.Zone != model.Stay && slices.Equal(n.From.Zones, []int{n.To.Zone}) {
		own.to.Zone = model.Stay
	}
	idle := effects == nil && own.to.Zone == model.Stay && own.timing&(model.Ambushed|model.Displaced) == 0
	if rest := k.RestOf(n); rest != nil && !k.loops[rest.Mode] {
		if !idle {
			c = all
		}
		next := k.restShape(rest, c, mode)
		if own.to.Mode = 0; next == nil || idle && own.odds == model.Sure && own.timing == 0 {
			return next
		}
		return k.classShape(&own, effects, next)
	}
	if n.Outcome == model.Loses && c < losses || n.Outcome == model.Continues && idle && n.To.Mode == mode && c < all {
		return nil
	}
	if n.Outcome != model.Continues {
		own.to = model.Place{}
	}
	return k.classShape(&own, effects, nil)
}

func (k *key) restShape(rest *trace.Move, c care, mode int) *shape {
	if c == all {
		mode = 0 // it only says which ends change nothing
	}
	s, known := k.rests[restKey{rest, c, mode}]
	if !known {
		s = k.shape(k.First(rest), c, mode)
		k.rests[restKey{rest, c, mode}] = s
	}
	return s
}

func (k *key) classShape(c *class, effects []trace.Effect, next *shape) *shape {
	if _, known := k.regions[c.from]; !known {
		k.regions[c.from] = len(k.regions)
	}
	s := shape{class: c, effects: effects}
	id := appendNumbers([]byte{'c'}, k.regions[c.from], c.to.Zone, c.to.Mode, int(c.outcome), int(c.odds), int(c.timing), len(effects))
	for _, e := range effects {
		id = append(appendNumbers(id, e.Variable.Number, int(e.Value), int(e.Was)), flag(e.Adds), flag(e.Knows))
	}
	if id = append(id, flag(next != nil)); next != nil {
		id, s.children = appendNumbers(id, next.number), []*shape{next}
	}
	return k.intern(append(id, c.reason...), s)
}

func flag(set bool) byte {
	if set {
		return 1
	}
	return 0
}

func (k *key) intern(id []byte, s shape) *shape {
	if same := k.known[string(id)]; same != nil {
		return same
	}
	s.number = len(k.known)
	k.known[string(id)] = &s
	return &s
}

func appendNumbers(id []byte, numbers ...int) []byte {
	for _, n := range numbers {
		id = binary.AppendVarint(id, int64(n))
	}
	return id
}

// each visits s and every shape below it, once.
func (s *shape) each(seen map[*shape]bool, visit func(*shape)) {
	if s == nil || seen[s] {
		return
	}
	seen[s] = true
	visit(s)
	for _, child := range s.children {
		child.each(seen, visit)
	}
}

// forced reports whether a Clock or a Watch with some role has a say in winning.
func (k *key) forced(role model.Role) bool {
	return slices.ContainsFunc(k.moves, func(m *trace.Move) bool { return m.Role == role && k.shapes[m] != nil })
}
