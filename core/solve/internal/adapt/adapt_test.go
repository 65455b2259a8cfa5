package adapt_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"tallow/core/bundle"
	"tallow/core/solve/internal/adapt"
	"tallow/core/solve/internal/model"
	"tallow/core/solve/internal/trace"
	"tallow/luabind"
)

// closed returns all that could happen in a game, and how often its model had to be renewed.
func closed(t *testing.T, source string) (c *trace.Closure, renewals int) {
	t.Helper()
	files, err := bundle.FromFS(fstest.MapFS{"game.lua": {Data: []byte(source)}})
	if err != nil {
		t.Fatal(err)
	}
	game, err := luabind.Load(files, luabind.Options{})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(game.Close)
	m, err := adapt.New(game, nil)
	for ; err == nil || errors.Is(err, adapt.ErrStale); renewals++ {
		g := trace.New(m, 100_000, func() error { return nil })
		if err = g.Guard(func() {
			c = g.Close(trace.State{}, func(*trace.Variable) int { return 50 })
			c.Grow(func(*trace.Node) bool { return false })
		}); err == nil {
			return c, renewals
		}
		m.Renew()
	}
	t.Fatal(err)
	return nil, 0
}

func lever(handler string) string {
	return `state { n = 0, t = {} } item "rock" {} room "a" { map = "l@...\n.....", thing "lever" { at = "l", use = function(self) ` + handler + ` end } }`
}

func TestANumberIsACounterUntilMoreIsAskedOfIt(t *testing.T) {
	for handler, counts := range map[string]bool{
		`state.n = state.n + 1`: true,
		`state.n = state.n - 2; if state.n < -5 then say("It is " .. state.n) end`: true,
		`state.n = state.n + 1; say({ "one", "{n} of them" }, { n = state.n })`:    true,
		`state.n = (state.n + 1) % 4`:                                              false,
		`state.n = state.n + 0.5`:                                                  false,
		`state.t.last = state.n; state.n = 1`:                                      false,
		`state.t["k" .. state.n] = true; state.n = 1`:                              false,
	} {
		if c, _ := closed(t, lever(handler)); c.Variable("state.n").Counts != counts {
			t.Errorf("%s: it counts: %v", handler, !counts)
		}
	}
}

func TestPathsThatComeToOnePointGoOnAsOne(t *testing.T) {
	c, _ := closed(t, lever(`state.t[math.random(24)] = true
		local n = 0; for i = 1, 24 do if state.t[i] then n = n + 1 end end; if n == 24 then win() end`))
	if c.Paths > 2000 || !slices.ContainsFunc(c.Leaves, func(leaf *trace.Node) bool { return leaf.Outcome == model.Wins }) {
		t.Errorf("%d paths", c.Paths)
	}
}

func TestWhatIsPutDownIsInAZone(t *testing.T) {
	c, renewals := closed(t, `item "rock" { look = function(self) self:move(hero) end } room "a" { map = "@....\n.....", on_enter = function() gain "rock" end }`)
	if values := c.Range(c.Variable("place.rock")).Followed; len(values) != 3 || renewals != 0 {
		t.Errorf("%d places, after %d renewals", len(values), renewals)
	}
}

func TestMovingSomethingSolidRenewsTheZones(t *testing.T) {
	if _, renewals := closed(t, lever(`self:move { 3, 2 }`)); renewals != 1 {
		t.Errorf("%d renewals", renewals)
	}
}

func TestAPatrolMayBeAnywhereOnItsBeat(t *testing.T) {
	c, _ := closed(t, `room "a" { map = "a...b\nl@...", actor "cat" { at = "a", patrol = { "a", "b" } },
		thing "lever" { at = "l", use = function() win("at" .. actors.cat.x) end } }`)
	var endings []string
	for _, leaf := range c.Leaves {
		endings = append(endings, slices.DeleteFunc(slices.Clone(leaf.Marks), func(mark string) bool { return !strings.HasPrefix(mark, adapt.MarkEnding) })...)
	}
	if slices.Sort(endings); fmt.Sprint(endings) != "[ending:at1 ending:at2 ending:at3 ending:at4 ending:at5]" {
		t.Error(endings)
	}
}
