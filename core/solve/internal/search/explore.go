package search

import (
	"slices"

	"tallow/core/solve/internal/mdd"
	"tallow/core/solve/internal/model"
)

// eagerPaths is how many paths of a move are run before play must be shown to reach more.
const eagerPaths = 1024

// A move is a tree of all that one model.Move can do.
type move struct {
	model.Move
	number int
	root   *node
	// runs beyond the allowance are made only where play reaches.
	runs, allowance int
	// deferred holds the stubs that play is not known to reach.
	deferred []*node
	reads    []*variable
}

type kind uint8

const (
	stub   kind = iota // not run yet
	read               // a child for each value
	test               // a child for equal, and one for any other value
	choice             // a child for each answer
	leaf
)

type node struct {
	kind     kind
	move     *move
	parent   *node
	label    int32 // the value or answer that leads here; mdd.Any below a test that failed
	children []*node

	variable *variable
	against  int32
	// except lists the values that tests further up have ruled out.
	except []int32

	*ending
}

// An ending is the last of a path.
type ending struct {
	result model.Result
	writes []write
}

type write struct {
	variable *variable
	value    int32
}

// An explorer runs every move with every combination of the values that it reads.
type explorer struct {
	model     model.Model
	limits    Limits
	pulse     func()
	moves     []*move
	named     map[string]*variable
	variables []*variable
	counting  map[counter]bool
	todo      []*node
	paths     int
}

func (e *explorer) sprout(parent *node, label int32) {
	child := &node{move: parent.move, parent: parent, label: label}
	parent.children = append(parent.children, child)
	e.todo = append(e.todo, child)
}

// branch gives a read or a test the child that value leads to, if it has none.
func (e *explorer) branch(n *node, value int32) {
	if slices.Contains(n.except, value) {
		return
	}
	if n.kind == test {
		if value != n.against {
			value = mdd.Any
		}
		if slices.ContainsFunc(n.children, func(c *node) bool { return c.label == value }) {
			return
		}
	}
	e.sprout(n, value)
}

// explore runs stubs until none is left. Those beyond their move's allowance wait unless play reaches them.
func (e *explorer) explore(reaches func(*node) bool) {
	for e.adopt(); len(e.todo) > 0; e.adopt() {
		n := e.todo[0]
		e.todo = e.todo[1:]
		if n.kind != stub {
			continue
		}
		e.pulse()
		m := n.move
		if e.spent() || m.runs >= m.allowance && !reaches(n) {
			m.deferred = append(m.deferred, n)
			continue
		}
		m.runs++
		e.paths++
		e.run(n)
	}
}

func (e *explorer) spent() bool { return e.paths >= e.limits.Paths }

// abandon makes each unfinished move Unknown once the paths have run out. Half of its tree would
// put every variable that it reads in the key, and still give no verdict.
func (e *explorer) abandon() {
	for _, m := range e.moves {
		if e.spent() && len(m.deferred) > 0 {
			unknown := &ending{result: model.Result{Outcome: model.Unknown, Reason: OutOfPaths}}
			m.root, m.deferred = &node{kind: leaf, move: m, ending: unknown}, nil
		}
	}
}

// adopt takes on the moves that the model has gained.
func (e *explorer) adopt() {
	for _, fresh := range e.model.Moves()[len(e.moves):] {
		m := &move{Move: fresh, number: len(e.moves), allowance: e.limits.allow(eagerPaths)}
		m.root = &node{move: m}
		e.moves, e.todo = append(e.moves, m), append(e.todo, m.root)
	}
}

// trace runs a move by way of a node, and on from there if that is a stub.
func (e *explorer) trace(through *node) (*tracer, model.Result) {
	t := &tracer{explorer: e, at: through.move.root}
	for n := through; n.parent != nil; n = n.parent {
		t.way = append(t.way, n)
	}
	result := through.move.Run(t)
	if t.lost || len(t.way) > 0 {
		panic(stop{&UnsteadyError{Move: through.move.Name}})
	}
	return t, result
}

var impossible = &ending{}

// run grows the tree from a stub down to a leaf.
func (e *explorer) run(from *node) {
	t, result := e.trace(from)
	if result.Outcome == model.Impossible {
		t.at.kind, t.at.ending = leaf, impossible
		return
	}
	result.Detail = nil // it is large, and a route can run the few that it needs again
	t.at.kind, t.at.ending = leaf, &ending{result: result}
	if result.Outcome != model.Continues {
		return
	}
	for _, s := range t.slots {
		if s.now == s.was {
			continue
		}
		t.at.writes = append(t.at.writes, write{s.variable, s.now})
		if !slices.Contains(s.writers, from.move) {
			s.writers = append(s.writers, from.move)
		}
		e.offer(s.variable, s.now)
	}
	slices.SortFunc(t.at.writes, func(a, b write) int { return a.variable.number - b.variable.number })
}

// leaves visits the leaves below n.
func (n *node) leaves(visit func(*node)) {
	if n.kind == leaf {
		visit(n)
	}
	for _, child := range n.children {
		child.leaves(visit)
	}
}

// partition splits values by whether they are in a sorted list.
func partition(values, sorted []int32) (in, out []int32) {
	for _, value := range values {
		if _, found := slices.BinarySearch(sorted, value); found {
			in = append(in, value)
		} else {
			out = append(out, value)
		}
	}
	return in, out
}
