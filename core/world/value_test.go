package world

import (
	"math"
	"math/rand/v2"
	"reflect"
	"testing"
)

var awkwardScalars = []any{
	true, false, 0.0, 1.0, 2.0, 3.0, -1.5, 1e300, 1e15, 0.1, math.Inf(1), math.Inf(-1),
	"", "1", "a", "true", "[1]", "[]", "[", `"`, "\xff", "\x00", "é", "\ufffd", "<&>",
}

func randomTree(dice *rand.Rand, depth int) Tree {
	tree := Tree{}
	for _, i := range dice.Perm(len(awkwardScalars))[:dice.IntN(5)] {
		value := awkwardScalars[dice.IntN(len(awkwardScalars))]
		if depth > 0 && dice.IntN(3) == 0 {
			value = randomTree(dice, depth-1)
		}
		tree = append(tree, Entry{awkwardScalars[i], value})
	}
	return tree
}

func TestTablesSurviveJSONWhateverTheirOrder(t *testing.T) {
	dice := rand.New(rand.NewPCG(1, 1))
	for range 3000 {
		tree := randomTree(dice, 3)
		table := tree.Pack()
		if opened := table.Tree(); !reflect.DeepEqual(opened, tree) {
			t.Fatalf("%s opens as %#v, want %#v", table, opened, tree)
		}
		dice.Shuffle(len(tree), func(i, j int) { tree[i], tree[j] = tree[j], tree[i] })
		if parsed, err := parseValue([]byte(table.String())); err != nil || parsed != Value(tree.Pack()) {
			t.Fatalf("%s reads as %v, %v", table, parsed, err)
		}
	}
}

func TestTablesAreReadableJSON(t *testing.T) {
	tree := Tree{{"list", Tree{{2.0, "b"}, {1.0, "a"}}}, {3.0, true}, {"best", math.Inf(1)}}
	if got, want := tree.Pack().String(), `{"[3]":true,"best":{"[]":"+Inf"},"list":["a","b"]}`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
