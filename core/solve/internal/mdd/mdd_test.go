package mdd

import (
	"math/rand/v2"
	"slices"
	"testing"
)

var sizes = []int{2, 3, 1, 4}

type state [4]int32

func everyState() (all []state) {
	for n := range int32(24) {
		all = append(all, state{n % 2, n / 2 % 3, 0, n / 6})
	}
	return all
}

// A sample is a set, both as a diagram and as a map.
type sample struct {
	Set
	has map[state]bool
}

func randomSet(f *Forest, random *rand.Rand) sample {
	s, density := sample{has: map[state]bool{}}, random.IntN(5)
	for _, one := range everyState() {
		if random.IntN(4) < density {
			s.Set, s.has[one] = f.Union(s.Set, f.Only(one[:])), true
		}
	}
	return s
}

// randomRelation returns a relation, and the same as a function.
func randomRelation(f *Forest, random *rand.Rand, depth int) (*Relation, func(state) []state) {
	if depth == 0 {
		return Identity, func(s state) []state { return []state{s} }
	}
	rest, after := randomRelation(f, random, depth-1)
	if random.IntN(3) == 0 {
		other, otherwise := randomRelation(f, random, depth-1)
		return f.AnyOf([]*Relation{rest, nil, other}), func(s state) []state { return append(after(s), otherwise(s)...) }
	}
	level := random.IntN(len(sizes))
	pairs := make([]Pair, random.IntN(6))
	for i := range pairs {
		pairs[i] = Pair{random.Int32N(int32(sizes[level])), random.Int32N(int32(sizes[level]))}
	}
	return f.Then(level, pairs, rest), func(s state) (all []state) {
		for _, pair := range pairs {
			if next := s; s[level] == pair.From {
				next[level] = pair.To
				all = append(all, after(next)...)
			}
		}
		return all
	}
}

func TestOperationsAgreeWithMaps(t *testing.T) {
	f := NewForest(sizes, func(int) {})
	for seed := range uint64(2000) {
		random := rand.New(rand.NewPCG(seed, 1))
		a, b := randomSet(f, random), randomSet(f, random)
		r, after := randomRelation(f, random, 4)
		image := map[state]bool{}
		for s := range a.has {
			for _, next := range after(s) {
				image[next] = true
			}
		}
		expect := func(name string, got Set, holds func(state) bool) {
			want := Empty
			for _, s := range everyState() {
				if holds(s) {
					want = f.Union(f.Only(s[:]), want)
				}
				if f.Has(got, s[:]) != holds(s) {
					t.Fatalf("seed %d: %s is wrong about %v", seed, name, s)
				}
			}
			if got != want {
				t.Fatalf("seed %d: %s gives another Set for the same states", seed, name)
			}
		}
		expect("Union", f.Union(a.Set, b.Set), func(s state) bool { return a.has[s] || b.has[s] })
		expect("Intersect", f.Intersect(a.Set, b.Set), func(s state) bool { return a.has[s] && b.has[s] })
		expect("Minus", f.Minus(a.Set, b.Set), func(s state) bool { return a.has[s] && !b.has[s] })
		expect("Image", f.Image(a.Set, r), func(s state) bool { return image[s] })
		expect("Domain", f.Domain(a.Set, r), func(s state) bool { return a.has[s] && after(s) != nil })
		expect("Sources", f.Sources(a.Set, r, b.Set), func(s state) bool {
			return a.has[s] && slices.ContainsFunc(after(s), func(next state) bool { return b.has[next] })
		})
		if got := f.Count(a.Set); got != float64(len(a.has)) {
			t.Fatalf("seed %d: counted %g of %d", seed, got, len(a.has))
		}
	}
}

func TestLeastAndValues(t *testing.T) {
	f := NewForest(sizes, func(int) {})
	s := f.Union(f.Only([]int32{1, 0, 0, 3}), f.Only([]int32{0, 2, 0, 1}))
	if least, values := f.Least(s), f.Values(s, 3); !slices.Equal(least, []int32{0, 2, 0, 1}) || !slices.Equal(values, []int32{1, 3}) {
		t.Error(least, values)
	}
}

func TestIndependentFlagsStaySmall(t *testing.T) {
	const flags = 100
	f := NewForest(slices.Repeat([]int{2}, flags), func(int) {})
	s := f.Only(make([]int32, flags))
	for level := range flags {
		s = f.Union(s, f.Image(s, f.Then(level, []Pair{{0, 1}}, Identity)))
	}
	if f.Count(s) != 1<<flags || f.Size() > 3*flags*flags {
		t.Error(f.Count(s), f.Size())
	}
}
