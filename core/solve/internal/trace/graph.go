// Package trace remembers what a model's moves do, as a tree for each: a fork for every question that
// the move asks, and a leaf for every end. A branch is run when a search first follows it.
package trace

import (
	"errors"
	"slices"

	"tallow/core/solve/internal/model"
)

// A Graph is the trees of a model. Its methods may unwind to the nearest Guard.
type Graph struct {
	Model     model.Model
	Moves     []*Move
	Variables []*Variable
	// Paths counts the runs. Past MostPaths, another ends the work with ErrPaths.
	Paths, MostPaths int
	// Pulse is called very often, and its error ends the work.
	Pulse func() error

	named  map[string]*Variable
	inMode [][]*Move
	nodes  int
	// staleAt is the count of paths at which the model was found to be out of date.
	staleAt int
}

// New returns a graph in which nothing has been run.
func New(m model.Model, mostPaths int, pulse func() error) *Graph {
	g := &Graph{Model: m, MostPaths: mostPaths, Pulse: pulse, named: map[string]*Variable{}}
	g.adopt()
	return g
}

// A Move is a model's move with its tree.
type Move struct {
	model.Move
	Number int
	// Paths counts the runs of this move, and of the rests that it was first to come to.
	Paths int
	// Cost is Paths with each run of a rest weighed by how much it has to run again first.
	Cost, depth int
	// Whole is the move that first came to a Rest or a Reply; for any other it is the move itself.
	Whole *Move
	root  *Node
}

// A Variable numbers its values in order of discovery; 0 is the initial one. A counter's number is
// how far it is above its initial value.
type Variable struct {
	Name   string
	Number int
	Counts bool

	values  []model.Value
	numbers map[model.Value]int32
	// tests spans the numbers that a counter has been compared with.
	tests *Span
}

// Tested reports whether a change to a counter goes towards some number that it has been compared with, or just past it.
func (v *Variable) Tested(from, to int32) bool {
	return v.tests != nil && (to > from && from <= v.tests.High || to < from && from >= v.tests.Low && from-v.tests.High < nearTest)
}

// nearTest is how far above its tests a counter may be for counting down to seem of use.
const nearTest = 100

// Size is how many values of an ordinary variable have a number.
func (v *Variable) Size() int { return len(v.values) }

// Value returns the value with a number.
func (v *Variable) Value(number int32) model.Value {
	if v.Counts {
		return v.values[0].(float64) + float64(number)
	}
	return v.values[number]
}

// Intern returns the number of a value.
func (v *Variable) Intern(value model.Value) int32 {
	if v.Counts {
		return int32(value.(float64) - v.values[0].(float64))
	}
	n, known := v.numbers[value]
	if !known {
		n = int32(len(v.values))
		v.numbers[value], v.values = n, append(v.values, value)
	}
	return n
}

// Variable returns the variable with a name.
func (g *Graph) Variable(name string) *Variable {
	v := g.named[name]
	if v == nil {
		initial := g.Model.Initial(name)
		v = &Variable{
			Name: name, Number: len(g.Variables), Counts: g.Model.Counts(name),
			values: []model.Value{initial}, numbers: map[model.Value]int32{initial: 0},
		}
		g.named[name], g.Variables = v, append(g.Variables, v)
	}
	return v
}

// A Kind is what a Node asks.
type Kind uint8

// The kinds of Node.
const (
	stub   Kind = iota // not run yet
	Read               // a child for each value
	Is                 // children No and Yes: whether the value is Against
	AtMost             // the same for whether a counter is at most Against
	Within             // a child for each of Regions
	Choose             // as many children as Against says
	Pick               // the same, for model.State.Pick
	Fate               // the same, for model.State.Fate
	Leaf
)

// The labels of the children of a test.
const (
	No int32 = iota
	Yes
)

// A Node is a fork or a leaf.
type Node struct {
	Kind     Kind
	Against  int32
	Variable *Variable
	// Known is what the forks above have found out about Variable.
	Known   Span
	Regions []*model.Region
	*End

	Move     *Move
	id       int
	parent   *Node
	label    int32
	children []*Node // in order of label
}

// An End is what a leaf does. Its Result has no Detail: see Retrace.
type End struct {
	model.Result
	// Effects are in order of variable.
	Effects []Effect
}

// An Effect sets a variable to a value, or adds it to a counter.
type Effect struct {
	Variable *Variable
	Value    int32
	Adds     bool
	// Was is the value before, if Knows is set.
	Knows bool
	Was   int32
}

// On returns what e makes of a value.
func (e Effect) On(value int32) int32 {
	if e.Adds {
		return value + e.Value
	}
	return e.Value
}

// Label returns the child that a Read or a test leads to for a value.
func (n *Node) Label(value int32) int32 {
	switch {
	case n.Kind == Read:
		return value
	case n.Kind == Is && value == n.Against, n.Kind == AtMost && value <= n.Against:
		return Yes
	}
	return No
}

// Branches returns the children that have been run, with their labels.
func (n *Node) Branches(yield func(int32, *Node) bool) {
	for _, child := range n.children {
		if child.Kind != stub && !yield(child.label, child) {
			return
		}
	}
}

// Labels appends the ways taken at the forks of one kind above n, last first.
func (n *Node) Labels(choices []int32, kind Kind) []int32 {
	for ; n.parent != nil; n = n.parent {
		if n.parent.Kind == kind {
			choices = append(choices, n.label)
		}
	}
	return choices
}

func (g *Graph) child(n *Node, label int32) *Node {
	i, found := slices.BinarySearchFunc(n.children, label, func(c *Node, label int32) int { return int(c.label - label) })
	if !found {
		g.nodes++
		n.children = slices.Insert(n.children, i, &Node{Move: n.Move, id: g.nodes, parent: n, label: label})
	}
	return n.children[i]
}

// A Guide says which branch a run takes at forks that nobody has been to. It only saves runs.
type Guide interface {
	// Values returns likely values of a variable; nil for the initial one.
	Values(v *Variable) []int32
	// Reaches reports whether the hero is likely to be in a region.
	Reaches(region *model.Region) bool
}

// Root returns the first node of a move.
func (g *Graph) Root(m *Move, guide Guide) *Node { return g.grown(m.root, guide) }

// Child returns the node that a label leads to.
func (g *Graph) Child(n *Node, label int32, guide Guide) *Node {
	return g.grown(g.child(n, label), guide)
}

// InMode lists the moves of a mode.
func (g *Graph) InMode(mode int) []*Move {
	if mode >= len(g.inMode) {
		return nil
	}
	return g.inMode[mode]
}

// RestOf returns the move that goes on from a leaf with no help from the player, or nil.
func (g *Graph) RestOf(leaf *Node) *Move {
	if moves := g.InMode(leaf.To.Mode); leaf.Outcome == model.Continues && len(moves) == 1 && moves[0].Role == model.Rest {
		return moves[0]
	}
	return nil
}

// adopt takes on the moves that the model has gained, and returns them.
func (g *Graph) adopt() []*Move {
	known := len(g.Moves)
	for _, fresh := range g.Model.Moves()[known:] {
		g.nodes++
		m := &Move{Move: fresh, Number: len(g.Moves)}
		m.root, m.Whole = &Node{Move: m, id: g.nodes}, m
		for len(g.inMode) <= m.Mode {
			g.inMode = append(g.inMode, nil)
		}
		g.Moves, g.inMode[m.Mode] = append(g.Moves, m), append(g.inMode[m.Mode], m)
	}
	return g.Moves[known:]
}

// ErrPaths says that the runs have reached Graph.MostPaths.
var ErrPaths = errors.New("too many paths")

// An UnsteadyError names a move that did two different things from the same state.
type UnsteadyError struct{ Move string }

func (e *UnsteadyError) Error() string { return e.Move + " does not always do the same thing" }

type stop struct{ err error }

// Stop unwinds to the nearest Guard, which returns err.
func Stop(err error) { panic(stop{err}) }

// Guard does some work. Nothing that the work has found may be trusted if the error is the model's.
func (g *Graph) Guard(work func()) (err error) {
	defer func() {
		if caught := recover(); caught != nil {
			stopped, ok := caught.(stop)
			if !ok {
				panic(caught)
			}
			err = stopped.err
		}
		if stale := g.Model.Sound(); stale != nil {
			err = stale
		}
	}()
	work()
	return nil
}

// Beat stops the work if Pulse says so.
func (g *Graph) Beat() {
	if err := g.Pulse(); err != nil {
		Stop(err)
	}
}
