package solve_test

import (
	"cmp"
	"flag"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"tallow/core/grid"
	"tallow/core/solve"
	"tallow/core/solve/internal/plain"
	"tallow/core/story"
	"tallow/core/world"
	"tallow/luabind"
)

var (
	gameCount = flag.Int("games", 200, "how many random games to compare with the plain search")
	firstGame = flag.Uint64("first", 0, "the seed of the first random game")
)

// An oracle plays a game tile by tile on real worlds. It tries every verb on everything, and shares
// neither zones, nor tracing, nor the list of moves with the solver.
type oracle struct {
	game   *luabind.Game
	worlds map[string]*world.World
	topics []string
}

var clock = world.Key{Space: world.SpaceTimer, Name: "clock"}

func (o *oracle) name(w *world.World) string {
	stage := o.game.Stage()
	name := fmt.Append(nil, w.Get(world.Talk), w.Get(clock))
	for _, variable := range slices.Sorted(maps.Keys(stage.Defaults)) {
		name = fmt.Append(name, " ", w.Get(world.Key{Space: world.SpaceState, Name: variable}))
	}
	for _, topic := range o.topics {
		name = fmt.Append(name, w.Get(world.Key{Space: world.SpaceTopic, Name: topic}))
	}
	for _, b := range stage.Bodies {
		if b.Kind != "exit" {
			name = fmt.Append(name, w.Spot(b), w.Get(world.Key{Space: world.SpaceWatching, Name: b.ID}))
		}
	}
	return string(name)
}

// A turn is an action, perhaps after a step.
type turn struct {
	step   *grid.Point
	action world.Action
}

func (o *oracle) turns(w *world.World) (turns []turn, facts []string, err error) {
	o.game.Use(w)
	if w.Conversing() {
		menu, err := o.game.Menu()
		if err != nil {
			return nil, nil, err
		}
		for _, option := range menu.Options {
			turns, facts = append(turns, turn{action: option.Action}), append(facts, strings.Join(option.Action, " "))
		}
		return turns, facts, nil
	}
	room, at, held := w.Room(), w.Tile(), w.Held()
	for i := range 9 {
		to := grid.Point{X: at.X + i%3 - 1, Y: at.Y + i/3 - 1}
		if steps, _ := w.Route(room, at, to, world.Onto); len(steps) == 1 && steps[0] == to {
			turns = append(turns, turn{&to, w.StepAction(at, to)})
		}
	}
	if w.Get(clock) == true {
		turns = append(turns, turn{action: world.Action{world.ActionTimer, clock.Name}})
	}
	for side := range room.Edges {
		if !room.Floor.Inside(side.From(at)) {
			turns = append(turns, turn{action: world.Action{"edge", string(side)}})
		}
	}
	for _, b := range w.AppendPresent(slices.Clone(held), room) {
		near := w.Carries(b) || world.Touching(at, w.Spot(b).Tile)
		if steps, ok := w.Route(room, at, w.Spot(b).Tile, world.Onto); b.Kind == "exit" && ok && len(steps) == 0 {
			turns = append(turns, turn{action: world.Action{"exit", b.ID}})
		}
		if !w.Carries(b) && !w.InSight(b) {
			continue
		}
		for _, verb := range []string{"look", "take", "use", "talk"} {
			if (near || verb == "look") && (verb != "use" || b.Kind != "exit") {
				turns = append(turns, turn{action: world.Action{"verb", verb, b.ID}})
			}
		}
		for _, item := range held {
			if near && item != b {
				turns = append(turns, turn{action: world.Action{"with", item.ID, b.ID}})
			}
		}
	}
	return turns, nil, nil
}

func (o *oracle) edges(name string) []plain.Edge[string] {
	from, turns, facts := o.worlds[name], []turn{{action: world.Action{world.ActionStart}}}, []string(nil)
	if name != "" {
		var err error
		if turns, facts, err = o.turns(from); err != nil {
			facts = []string{"error"}
		}
	}
	edges := []plain.Edge[string]{{Facts: facts}}
	for _, t := range turns {
		plain.EachChoice(func(choose func(int) int) { edges = append(edges, o.take(from, t, choose)) })
	}
	return edges
}

func (o *oracle) take(from *world.World, t turn, choose func(int) int) (e plain.Edge[string]) {
	w := from.Clone()
	w.Stage = o.game.Stage()
	o.game.Use(w)
	ask := func(p *story.Prompt) (string, error) {
		if p.Outcomes == nil {
			return p.Options[choose(len(p.Options))].ID, nil
		}
		outcomes := must(p.Outcomes())
		outcome := outcomes[choose(len(outcomes))]
		e.Lucky = e.Lucky || !outcome.Known
		return outcome.Moves[0], nil
	}
	if t.step != nil {
		w.Put(w.Stage.Hero(), world.Spot{Room: w.Room().ID, Tile: *t.step})
	}
	if slices.Contains(t.action, clock.Name) {
		w.StopTimer(clock.Name)
	}
	for action := t.action; ; {
		var err error
		if action != nil {
			err = story.Perform(o.game, w, action, ask)
		}
		if err == nil && w.Revision() == 0 && from != o.worlds[""] {
			return e // nothing was written
		}
		if cmp.Or(err, w.Verify()) != nil {
			return plain.Edge[string]{Facts: []string{"error"}}
		}
		if ending, over := w.Get(world.Ending).(string); over {
			e.Wins, e.Facts = w.Get(world.Won) == true, []string{"ending " + ending}
			return e
		}
		if w.Conversing() {
			break
		}
		if action = w.Due(); action == nil {
			break
		}
	}
	e.Next, e.Facts = new(o.name(w)), []string{"room " + w.Room().ID}
	for _, item := range w.Held() {
		e.Facts = append(e.Facts, "item "+item.ID)
	}
	if o.worlds[*e.Next] == nil {
		o.worlds[*e.Next] = w
	}
	return e
}

func askOracle(game *luabind.Game, topics []string) (solve.Verdict, map[string]bool) {
	o := &oracle{game: game, topics: topics, worlds: map[string]*world.World{"": world.New(game.Stage(), 1)}}
	answer, ok := plain.Search("", o.edges, 1000)
	switch {
	case !ok:
		return solve.Inconclusive, nil
	case answer.Facts["error"]:
		return solve.ScriptError, answer.Facts
	case !answer.CanWin[""]:
		return solve.Unwinnable, answer.Facts
	case answer.Stuck():
		return solve.DeadEnd, answer.Facts
	}
	return solve.Proved, answer.Facts
}

func TestAgreesWithPlainSearch(t *testing.T) {
	verdicts := map[solve.Verdict]int{}
	seeds := []uint64{2316, 3546, 3939, 4785, 6757, 9933} // these once showed faults in cutting and replaying
	for n := range uint64(*gameCount) {
		seeds = append(seeds, *firstGame+n)
	}
	for _, seed := range seeds {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			source, topics := randomGame(seed)
			game := load(t, source)
			want, facts := askOracle(game, topics)
			if verdicts[want]++; want == solve.Inconclusive {
				t.Skip("too large for the plain search")
			}
			report := solvedWith(t, game, solve.Shredding(seed%3 == 0))
			if report.Verdict != want || len(report.Doubts) > 0 {
				t.Fatalf("want %s, got %v\n%s", want, report, source)
			}
			if want != solve.ScriptError {
				compareUnreached(t, report.Unreached, facts, topics, source)
			}
		})
	}
	t.Log(verdicts)
	for _, verdict := range []solve.Verdict{solve.Proved, solve.Unwinnable, solve.DeadEnd, solve.ScriptError} {
		if verdicts[verdict] < *gameCount/50 {
			t.Errorf("too few games are %s: %v", verdict, verdicts)
		}
	}
}

func compareUnreached(t *testing.T, got solve.Unreached, facts map[string]bool, topics []string, source string) {
	// The oracle does not see a room or an item that comes and goes within one action.
	for kind, ids := range map[string][]string{"room": got.Rooms, "item": got.Items, "ending": got.Endings} {
		for _, id := range ids {
			if facts[kind+" "+id] {
				t.Errorf("%s %s is reached\n%s", kind, id, source)
			}
		}
	}
	for _, topic := range topics {
		if slices.Contains(got.Topics, topic) == facts["topic "+topic] {
			t.Errorf("topic %s is offered: %v\n%s", topic, facts["topic "+topic], source)
		}
	}
}
