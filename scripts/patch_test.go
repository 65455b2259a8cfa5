package scripts_test

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// patched plays commands in one version of a game, and loads the save in another.
// With released, the save is first stripped of what the first release did not write.
func patched(t *testing.T, before, after string, released bool, commands ...string) (p player, said string) {
	t.Helper()
	old := play(t, filesOf(before))
	old.do(commands...)
	moment := old.moment()
	if released {
		moment = regexp.MustCompile(`,?"way":\{[^}]*\}|"unsealed":"\w+",`).ReplaceAllString(moment, "")
	}
	p = play(t, filesOf(after))
	return p, p.do("/restore " + moment)
}

func TestAPatchSealsNobodyIn(t *testing.T) {
	const chest = `thing "chest" { at = "c", use = function() win "rich" end }`
	const doors = `room "yard" { map = "@x", exit "in" { at = "x", to = "a" } } room "loft" { map = "@" }
		room "a" { map = MAP, exit "west" { at = "w", to = "yard" }, exit "east" { at = "e", to = "loft", when = false }, ` + chest + ` }`
	room := func(rows, more string) string {
		return `room "a" { map = "` + rows + `", ` + chest + `, ` + more + ` }`
	}
	for name, c := range map[string]struct {
		before, after string
		commands      []string
		releasedToo   bool
	}{
		"shifted":               {room("#@...c#", ""), room("#...#@...c#", ""), []string{"walk 3 1"}, true},
		"into a showy garden":   {room("#@...c#", ""), room("#..s#@...c#", `thing "statue" { at = "s" }`), []string{"walk 3 1"}, true},
		"a wall, then a nook":   {room("#@...c#", ""), room("#.#.###@...c#", ""), []string{"walk 3 1"}, true},
		"under a bed":           {room(`@.c\n...\n...`, ""), room(`@.c\nbbb\nbbb`, `thing "bed" { area = "b" }`), []string{"walk 2 3"}, true},
		"behind a gate":         {room("#@...c#", ""), room("#...g@...c#", `thing "gate" { at = "g" }`), []string{"walk 3 1"}, false},
		"beside the wrong door": {strings.Replace(doors, "MAP", `"w.c\n...\n...\n..e"`, 1), strings.Replace(doors, "MAP", `"w.c\n...\n###\n..e"`, 1), []string{"walk in", "walk 1 4"}, false},
	} {
		for _, released := range []bool{false, true} {
			if released && !c.releasedToo {
				continue
			}
			p, said := patched(t, c.before, c.after, released, c.commands...)
			if !strings.Contains(said, "the hero was walled in and has moved to") || !strings.Contains(p.do("use chest"), "THE END") {
				t.Errorf("%s, released %v: %s\n%s", name, released, said, p.moment())
			}
		}
	}
}

func TestAPatchSealsNoDroppedItemIn(t *testing.T) {
	const key = `item "key" { at = "k", use = function(self) self:move(hero) end }`
	p, said := patched(t, `room "a" { map = "@..k", `+key+` }`, `room "a" { map = "...#@..k", `+key+` }`, false, "take key", "walk 2 1", "use key")
	if !strings.Contains(said, "key was walled in") || !strings.Contains(p.do("take key"), "Taken") {
		t.Error(said)
	}
}

func TestWhoeverAScriptShutInStaysThere(t *testing.T) {
	for _, how := range []string{`go("a", { 5, 1 })`, `go("a", "j")`, `hero:move { 5, 1 }`, `local to = { 5, 1 } go("a", to)`, `walk { 3, 1 } state.shut = true`} {
		game := `state { shut = false } room "a" { map = "@g.#.j\nl#####", thing "gate" { at = "g", solid = function() return state.shut end },
			thing "lever" { at = "l", use = function() ` + how + ` end } }`
		for _, released := range []bool{false, true} {
			for _, after := range []string{game, strings.Replace(game, "l#####", "l#####\\n######", 1)} {
				if _, said := patched(t, game, after, released, "use lever"); strings.Contains(said, "moved") {
					t.Errorf("%s, released %v: %s", how, released, said)
				}
			}
		}
	}
}

// Whatever a patch does to the walls, the hero can get back to the start, and is moved only with a notice.
func TestRandomPatchesSealNobodyIn(t *testing.T) {
	dice, moves := rand.New(rand.NewPCG(3, 3)), 0
	game := func() string {
		width := 5 + dice.IntN(6)
		cells := make([]byte, width*6)
		for i := range cells {
			cells[i] = "#.."[dice.IntN(3)]
		}
		cells[dice.IntN(len(cells))] = '@'
		return "room 'a' { map = [[\n" + string(bytes.Join(slices.Collect(slices.Chunk(cells, width)), []byte("\n"))) + "]] }"
	}
	for range 60 {
		before, after, walk := game(), game(), fmt.Sprintf("walk %d %d", 1+dice.IntN(5), 1+dice.IntN(6))
		old := play(t, filesOf(before))
		old.do(walk)
		p, said := patched(t, before, after, dice.IntN(2) == 0, walk)
		moved := p.Story.World().Tile() != old.Story.World().Tile()
		if p.do("walk @"); moved != strings.Contains(said, "has moved") || p.Story.World().Tile() != p.Story.World().Room().Entrance {
			t.Fatalf("%s\n%s\n%s\n%s", before, walk, after, said)
		}
		if strings.Contains(said, "walled in") {
			moves++
		}
	}
	if moves == 0 {
		t.Error("no patch walled anyone in")
	}
}

func TestASaveOutlivesChangesToTheCast(t *testing.T) {
	const room = ` room "a" { map = "@kp", item "key" { at = "k" }, %s }`
	alone, pike := fmt.Sprintf(room, "nil"), fmt.Sprintf(room, `actor "pike" { at = "p", playable = true }`)
	for _, c := range []struct {
		before, after string
		commands      []string
		holds         string
	}{
		{alone, `game { hero = "mara" } actor "mara" {}` + pike, []string{"take key", "walk 2 1"}, `hero == actors.mara and has "key" and hero.x == 2`},
		{`game { hero = "mara" } actor "mara" {}` + alone, alone, []string{"take key"}, `hero.id == "hero" and has "key"`},
		{pike, alone, []string{"take key", "give key to pike", "switch pike"}, `hero.id == "hero" and has "key"`},
		{pike, `game { version = 2 } migration { version = 2, objects = { pike = "bob" } }` + strings.Replace(pike, "pike", "bob", 1),
			[]string{"take key", "give key to pike", "switch pike"}, `hero.id == "bob" and has "key"`},
		{alone, `timer "t" { every = 1, run = "" }` + alone, nil, `timers.t:is_running()`},
	} {
		p, _ := patched(t, c.before, c.after, false, c.commands...)
		p.holds(c.holds)
	}
}
