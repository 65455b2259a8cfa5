package search_test

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"tallow/core/solve/internal/model"
	"tallow/core/solve/internal/plain"
)

// A game is a model whose variables are numbers that start at 0.
type game []model.Move

func (game) Initial(string) model.Value { return 0.0 }
func (game) Counts(name string) bool    { return name == counter }
func (game) Sound() error               { return nil }
func (g game) Moves() []model.Move      { return g }

var stay = model.Place{Zone: model.Stay}

// add appends a move that by default continues where it began.
func (g *game) add(name string, from *model.Region, body script) {
	*g = append(*g, model.Move{Name: name, Run: func(s model.State) model.Result {
		r := model.Result{Outcome: model.Continues, From: from, To: stay}
		if s.Within(from) < 0 {
			return model.Result{}
		}
		counts := &counting{State: s}
		if body(counts, &r); counts.added != 0 {
			s.Add(counter, counts.added)
		}
		return r
	}})
}

// counting puts off changes to the counter until the end of a move, as a model must.
type counting struct {
	model.State
	added int
}

func (c *counting) Add(_ string, amount int)           { c.added += amount }
func (c *counting) AtMost(name string, limit int) bool { return c.State.AtMost(name, limit-c.added) }

type script func(model.State, *model.Result)

func number(s model.State, name string) float64 { return s.Read(name).(float64) }

// counter is the last of the variables, which are named from "a".
const mostVariables, counter = 8, "h"

// A point is one state of a random game, and the model.State that plays from it.
type point struct {
	place  model.Place
	values [mostVariables]float64
}

type player struct {
	point
	choose func(int) int
}

func (p *point) Read(name string) model.Value       { return p.values[name[0]-'a'] }
func (p *point) Is(name string, v model.Value) bool { return p.Read(name) == v }
func (p *point) Write(name string, v model.Value)   { p.values[name[0]-'a'] = v.(float64) }
func (p *point) AtMost(name string, limit int) bool { return p.values[name[0]-'a'] <= float64(limit) }
func (p *point) Add(name string, amount int)        { p.values[name[0]-'a'] += float64(amount) }
func (p *point) Within(regions ...*model.Region) int {
	return slices.IndexFunc(regions, func(r *model.Region) bool { return r.Has(p.place.Zone) })
}
func (p *player) Pick(n int) int { return p.Choose(n) }
func (p *player) Fate(n int) int { return p.Choose(n) }

func (p *player) Choose(n int) int {
	if n <= 1 {
		return 0
	}
	return p.choose(n)
}

// play runs one move and reports whether it was possible.
func (p *player) play(m model.Move) (model.Result, bool) {
	r := m.Run(p)
	possible := m.Mode == p.place.Mode && r.From.Has(p.place.Zone) && r.Outcome != model.Impossible
	p.place = r.After(p.place)
	return r, possible
}

func (g game) edges(from point) []plain.Edge[point] {
	var edges []plain.Edge[point]
	for _, m := range g {
		plain.EachChoice(func(choose func(int) int) {
			p := player{from, choose}
			r, possible := p.play(m)
			if !possible {
				return
			}
			e := plain.Edge[point]{Wins: r.Outcome == model.Wins, Lucky: r.Odds == model.Lucky, Facts: r.Marks}
			if r.Outcome == model.Continues {
				e.Next = &p.point
			}
			if r.Outcome == model.Fails {
				e.Facts = append(e.Facts, r.Reason)
			}
			edges = append(edges, e)
		})
	}
	return edges
}

// An author writes random games.
type author struct {
	*rand.Rand
	zones  []*model.Region
	ranges []int
	labels int
	// everywhere has all the zones. hoarding is set for a game in which most changes are gains.
	everywhere *model.Region
	hoarding   bool
}

func randomGame(seed uint64) game {
	a := &author{Rand: rand.New(rand.NewPCG(seed, 8)), everywhere: &model.Region{}, hoarding: seed%2 == 0}
	for zone := range 1 + a.IntN(4) {
		a.zones, a.everywhere.Zones = append(a.zones, &model.Region{Zones: []int{zone}}), append(a.everywhere.Zones, zone)
	}
	for i := range 3 + a.IntN(mostVariables-3) {
		a.ranges = append(a.ranges, []int{2, 2, 2, 3, 4}[a.IntN(5)])
		if i < 2 && a.IntN(12) == 0 {
			a.ranges[i] = 41
		}
	}
	var g game
	for zone, from := range a.zones {
		g.add("walk", from, a.when(a.IntN(3)/2, func(_ model.State, r *model.Result) { r.To.Zone = (zone + 1) % len(a.zones) }))
	}
	for i := range 4 + a.IntN(9) {
		g.add(fmt.Sprint("move ", i), a.region(), a.statement(3))
	}
	g.add("win", a.region(), a.when(1+a.IntN(2), func(_ model.State, r *model.Result) { r.Outcome = model.Wins }))
	return g
}

func (a *author) region() *model.Region {
	if a.IntN(4) == 0 {
		return a.everywhere
	}
	return a.zones[a.IntN(len(a.zones))]
}

func (a *author) variable() (name string, size int) {
	i := a.IntN(len(a.ranges))
	return string(rune('a' + i)), a.ranges[i]
}

func (a *author) condition() func(model.State) bool {
	name, size := a.variable()
	other, _ := a.variable()
	value, limit := float64(a.IntN(size)), a.IntN(4)
	if a.IntN(5) == 0 {
		above := a.hoarding && a.IntN(8) > 0 || a.IntN(2) == 0
		return func(s model.State) bool { return s.AtMost(counter, limit) != above }
	}
	if a.hoarding && a.IntN(6) > 0 {
		return func(s model.State) bool { return number(s, name) > 0 }
	}
	return []func(model.State) bool{
		func(s model.State) bool { return s.Is(name, value) },
		func(s model.State) bool { return !s.Is(name, value) },
		func(s model.State) bool { return number(s, name) >= value },
		func(s model.State) bool { return (number(s, name) == 0) != (number(s, other) == 0) },
	}[a.IntN(4)]
}

func (a *author) when(conditions int, body script) script {
	if conditions == 0 {
		return body
	}
	return either(a.condition(), a.when(conditions-1, body), func(_ model.State, r *model.Result) { r.Outcome = model.Impossible })
}

func either(holds func(model.State) bool, yes, no script) script {
	return func(s model.State, r *model.Result) {
		if holds(s) {
			yes(s, r)
		} else {
			no(s, r)
		}
	}
}

func (a *author) statement(depth int) script {
	if depth == 0 || a.IntN(4) == 0 {
		return a.effect()
	}
	first, second := a.statement(depth-1), a.statement(depth-1)
	switch a.IntN(6) {
	case 0:
		return either(func(s model.State) bool { return s.Choose(2) == 0 }, first, second)
	case 1:
		return func(s model.State, r *model.Result) {
			if first(s, r); r.Outcome == model.Continues {
				second(s, r)
			}
		}
	case 2:
		return a.when(1, first)
	}
	return either(a.condition(), first, second)
}

var odds = []model.Odds{model.Chancy, model.Lucky}

func (a *author) effect() script {
	name, size := a.variable()
	value, zone := float64(a.IntN(size)), a.IntN(len(a.zones))
	a.labels++
	label := fmt.Sprint(a.labels)
	amount := []int{1, 1, 2, -1, 3, -2}[a.IntN(6)]
	if a.hoarding && a.IntN(8) > 0 {
		size, amount = 2, max(amount, 0)
	}
	switch n := a.IntN(100); {
	case size == 2 && a.hoarding && n < 70, n >= 85:
		return func(s model.State, _ *model.Result) {
			if was := number(s, name); was < float64(size-1) {
				s.Write(name, was+1)
				s.Add(counter, amount)
			}
		}
	case n < 25:
		return func(s model.State, _ *model.Result) { s.Write(name, value) }
	case n < 35:
		return func(s model.State, _ *model.Result) { s.Write(name, min(number(s, name)+1, float64(size-1))) }
	case n < 42:
		return func(s model.State, _ *model.Result) { s.Write(name, float64((int(number(s, name))+1)%size)) }
	case n < 46:
		return func(_ model.State, r *model.Result) { r.To.Zone = zone }
	case n < 50:
		return func(s model.State, r *model.Result) { r.Odds = odds[n%2]; s.Write(name, value) }
	case n < 52:
		return func(_ model.State, r *model.Result) { r.Outcome, r.Reason = model.Fails, "error "+label }
	case n < 55:
		return func(_ model.State, r *model.Result) { r.Outcome = model.Loses }
	case n < 57:
		return func(_ model.State, r *model.Result) { r.Outcome, r.Odds = model.Wins, odds[n%2] }
	}
	return func(_ model.State, r *model.Result) { r.Marks = append(r.Marks, "mark "+label) }
}
