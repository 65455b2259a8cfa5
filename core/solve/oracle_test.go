package solve_test

import (
	"encoding/json"
	"flag"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"tallow/core/grid"
	"tallow/core/solve"
	"tallow/core/story"
	"tallow/core/world"
	"tallow/luabind"
)

var (
	gameCount = flag.Int("games", 60, "how many random games to compare with the oracle")
	firstGame = flag.Uint64("first", 0, "the seed of the first random game")
	largest   = flag.Int("moments", 150, "how many moments a game may have for the oracle to finish it")
)

// An oracle plays a game as a player does: by commands, ticks and snapshots. It shares no code with
// the solver, and knows no rule but that a verb with no walk is tried from beside its object.
type oracle struct {
	game    *luabind.Game
	story   *story.Story
	topics  []string
	moments map[string]*moment
	todo    []*moment
	// facts has what has been seen to happen: "error", "room r0", "ending good".
	facts map[string]bool
	// spoilt is set while the story is not at the moment being tried. huge is set once there is no finishing.
	spoilt, huge bool
}

type moment struct {
	snapshot *story.Snapshot
	// setting is all but the timing.
	setting        string
	asked, running bool
	before, waited []*moment
	starts         []*moment
	canWin, doomed bool
}

// describe returns all that decides the story's future.
func (o *oracle) describe() (setting, timing string) {
	w, stage := o.story.World(), o.game.Stage()
	text := fmt.Append(nil, w.Get(world.Talk), w.Hero().ID, w.Get(world.AfterDue))
	for _, name := range slices.Sorted(maps.Keys(stage.Defaults)) {
		text = fmt.Append(text, " ", w.Get(world.Key{Space: world.SpaceState, Name: name}))
	}
	for _, topic := range o.topics {
		text = fmt.Append(text, w.Get(world.Key{Space: world.SpaceTopic, Name: topic}))
	}
	for _, id := range stage.Timers {
		left, running := w.TimerLeft(id)
		if text = fmt.Append(text, running); running {
			timing += fmt.Sprint(" ", left)
		}
	}
	for _, b := range stage.Bodies {
		spot := w.Spot(b)
		if b.Walker != nil && (b.Walker.Patrol != nil || !b.Walker.Follow.Never()) {
			saved := must(json.Marshal(w))
			timing += fmt.Sprint(spot.Tile, w.Get(world.Key{Space: world.SpaceWatching, Name: b.ID}))
			if _, gaits, moved := strings.Cut(string(saved), `"walkers":`); moved {
				var all map[string]struct{ Steps, Progress, Leg, Rest any }
				_ = json.NewDecoder(strings.NewReader(gaits)).Decode(&all)
				timing += strings.ReplaceAll(fmt.Sprint(all[b.ID]), "{<nil> <nil> <nil> <nil>}", "")
			}
			spot.Tile = grid.Point{}
		} else if b.Walker != nil {
			text = fmt.Append(text, w.Get(world.Key{Space: world.SpaceWatching, Name: b.ID}))
		}
		text = fmt.Append(text, spot)
	}
	if text = fmt.Append(text, w.Tile()); o.story.Acting() {
		timing += string(must(json.Marshal(o.story.Snapshot().Answers))) + fmt.Sprint(o.story.Snapshot().Action, o.origin(o.story.Snapshot()))
	}
	return string(text), timing
}

// origin describes the world in which a running action began.
func (*oracle) origin(s *story.Snapshot) string {
	var saved struct{ Variables, Places, Seed, Rolls any }
	_ = json.Unmarshal(must(json.Marshal(s.World)), &saved)
	all, _ := saved.Variables.(map[string]any)
	return fmt.Sprint(all["state"], saved.Places, saved.Seed, saved.Rolls)
}

// arrive notes where a turn has led. It returns nil at the end of play.
func (o *oracle) arrive(from *moment, fair bool) *moment {
	o.story.Settle()
	w := o.story.World()
	if slices.ContainsFunc(o.story.Drain(), func(e story.Event) bool { return e.Kind == story.EventFault }) {
		o.facts["error"] = true
		return nil
	}
	if ending, won := o.story.Ending(); ending != "" && !o.story.Acting() {
		o.facts["ending "+ending], from.canWin = true, from.canWin || won && fair
		return nil
	}
	setting, timing := o.describe()
	next := o.moments[setting+timing]
	if next == nil {
		next = &moment{snapshot: o.story.Snapshot(), setting: setting, asked: o.story.Prompt() != nil}
		next.running = slices.ContainsFunc(o.game.Stage().Timers, func(id string) bool { return w.Get(world.Key{Space: world.SpaceTimer, Name: id}) == true })
		o.moments[setting+timing], o.todo, o.facts["room "+w.Room().ID] = next, append(o.todo, next), true
		for _, item := range w.Held() {
			o.facts["item "+item.ID] = true
		}
	}
	if fair {
		next.before = append(next.before, from)
	}
	if next.running && !from.running {
		next.starts = append(next.starts, from)
	}
	return next
}

// seeds has one for each way in which three coins can fall.
var seeds = func() (all []uint64) {
	found := map[[3]float64]bool{}
	for seed := uint64(0); len(all) < 8; seed++ {
		w := new(world.World)
		w.Reseed(seed)
		if coins := [3]float64{w.Roll(2), w.Roll(2), w.Roll(2)}; !found[coins] {
			found[coins], all = true, append(all, seed)
		}
	}
	return all
}()

// rolled counts the rolls since a seed, up to more than the seeds cover.
func (o *oracle) rolled(seed uint64) (count int) {
	w, next := new(world.World), o.story.World().Clone().Roll(0)
	for w.Reseed(seed); count <= 3 && w.Roll(0) != next; {
		count++
	}
	return count
}

// try takes a turn with each seed that makes a difference.
func (o *oracle) try(from *moment, fair bool, turn func() error, then func(next *moment)) {
	for _, seed := range seeds {
		if o.spoilt {
			_ = o.story.Restore(from.snapshot)
			o.story.Drain()
		}
		w := o.story.World()
		revision, clock, acting := w.Revision(), w.Clock, o.story.Acting()
		if !acting {
			w.Reseed(seed)
		}
		if turn() != nil {
			o.spoilt = false
			return
		}
		o.story.Settle()
		count := o.rolled(seed)
		o.spoilt = acting || o.story.Acting() || o.story.World() != w || w.Revision() != revision || w.Clock != clock || from.asked
		if o.huge = o.huge || !acting && count > 3 && o.story.World() == w; o.spoilt {
			then(o.arrive(from, fair))
		}
		if acting || count == 0 && !o.story.Acting() && o.story.World() == w {
			return
		}
	}
}

func (o *oracle) answer(from *moment, prompt *story.Prompt) {
	if prompt.Outcomes != nil {
		for _, outcome := range must(prompt.Outcomes()) {
			o.try(from, outcome.Known, func() error { return o.story.Do(outcome.Moves[0]) }, func(*moment) {})
		}
		return
	}
	for i, option := range prompt.Options {
		o.facts[strings.Join(option.Action, " ")] = true
		o.try(from, true, func() error { return o.story.Choose(i) }, func(*moment) {})
	}
}

func (o *oracle) commands() (all []story.Command) {
	w := o.story.World()
	room, at, held := w.Room(), w.Tile(), w.Held()
	for i := range 9 {
		to := grid.Point{X: at.X + i%3 - 1, Y: at.Y + i/3 - 1}
		if to != at && (world.Touching(at, to) || w.Stage.Diagonal) && (room.Floor.Open(to) || !room.Floor.Inside(to) && len(room.Edges) > 0) {
			all = append(all, story.Command{Kind: story.CommandWalk, Tile: to})
		}
	}
	for _, b := range w.Stage.Cast() {
		if b != w.Hero() {
			all = append(all, story.Command{Kind: story.CommandSwitch, Target: b.ID})
		}
	}
	for _, b := range w.AppendPresent(slices.Clone(held), room) {
		verbs := []string{"look", "shoot"}
		near := w.Carries(b) || b.Stand != nil || slices.ContainsFunc(w.Tiles(b), func(p grid.Point) bool { return world.Touching(at, p) })
		if b.Kind == "exit" && near || b.Walker != nil {
			verbs = append(verbs, "walk")
		}
		if near {
			verbs = append(verbs, "take", "use", "talk")
		}
		for _, verb := range verbs {
			all = append(all, story.Command{Kind: story.CommandVerb, Verb: verb, Target: b.ID})
		}
		for _, item := range held {
			if near && item != b {
				all = append(all, story.Command{Kind: story.CommandCombine, Item: item.ID, Target: b.ID})
			}
		}
	}
	return all
}

func (o *oracle) expand(from *moment) {
	_ = o.story.Restore(from.snapshot)
	o.story.Drain()
	if o.spoilt = false; from.asked {
		o.answer(from, o.story.Prompt())
		return
	}
	for _, command := range o.commands() {
		o.try(from, true, func() error { return o.story.Submit(command) }, func(*moment) {})
	}
	if o.game.Stage().Timed() {
		o.try(from, true, func() error { return o.story.Submit(story.Command{Kind: story.CommandWait, Ticks: 1}) }, func(next *moment) {
			if ending, won := o.story.Ending(); next != nil {
				next.waited = append(next.waited, from)
			} else if ending != "" && !won {
				from.doomed = true
			}
		})
	}
}

// spread sets a flag on each moment that leads to one which has it.
func spread(all []*moment, flag func(*moment) *bool, before func(*moment) []*moment) {
	todo := slices.DeleteFunc(slices.Clone(all), func(m *moment) bool { return !*flag(m) })
	for ; len(todo) > 0; todo = todo[1:] {
		for _, earlier := range before(todo[0]) {
			if !*flag(earlier) {
				*flag(earlier), todo = true, append(todo, earlier)
			}
		}
	}
}

// judge plays a whole game. Its verdict is Inconclusive if the game is too large. It is DeadEnd only
// for one that nobody could take for being too late: play can go on there, or a race began that no timing wins.
func (o *oracle) judge() solve.Verdict {
	start := &moment{asked: true}
	o.story = story.New(o.game, story.Settings{})
	for _, seed := range seeds {
		o.story.Drain()
		o.story.Restart(seed)
		o.arrive(start, true)
	}
	for ; len(o.todo) > 0; o.todo = o.todo[1:] {
		if o.expand(o.todo[0]); o.huge || len(o.moments) > *largest {
			return solve.Inconclusive
		}
	}
	all := slices.Collect(maps.Values(o.moments))
	for _, m := range all {
		m.doomed = m.doomed || m.asked // a timer may ask something on its way to a loss
	}
	spread(all, func(m *moment) *bool { return &m.canWin }, func(m *moment) []*moment { return m.before })
	inTime := map[string]bool{}
	for _, m := range all {
		inTime[m.setting] = inTime[m.setting] || m.canWin
	}
	spread(all, func(m *moment) *bool { return &m.doomed }, func(m *moment) []*moment { return m.waited })
	switch {
	case o.facts["error"]:
		return solve.ScriptError
	case !start.canWin:
		return solve.Unwinnable
	case slices.ContainsFunc(all, func(m *moment) bool {
		return !m.canWin && !m.asked && (!m.doomed || !inTime[m.setting] && slices.ContainsFunc(m.starts, func(m *moment) bool { return m.canWin }))
	}):
		return solve.DeadEnd
	}
	return solve.Proved
}

// disagreement says how a report differs from the oracle's verdict, or is "".
func (o *oracle) disagreement(t *testing.T, want solve.Verdict, report *solve.Report) string {
	for _, fault := range report.Faults {
		if fault.Kind != solve.DeadEnd {
			continue
		}
		o.story.Close()
		o.story, _ = play(t, o.game, fault.Route.Commands()...)
		setting, timing := o.describe()
		if m := o.moments[setting+timing]; m == nil && !o.story.Acting() || m != nil && m.canWin {
			return "the route leads to no dead end: " + fault.Message
		}
	}
	// The solver may also count a state in which only losses remain, where the oracle sees only a loss.
	if report.Verdict != want && !leftOpen(want, report) && (report.Verdict != solve.DeadEnd || want != solve.Proved) {
		return "want " + string(want)
	}
	unreached := report.Unreached
	for kind, ids := range map[string][]string{"room": unreached.Rooms, "item": unreached.Items, "ending": unreached.Endings, "topic": unreached.Topics} {
		if i := slices.IndexFunc(ids, func(id string) bool { return o.facts[kind+" "+id] }); i >= 0 {
			return kind + " " + ids[i] + " is reached"
		}
	}
	return ""
}

// leftOpen reports whether the solver has said that it does not know. A dead end is there in an
// unwinnable game too, so that counts, if it says that it found no way to win.
func leftOpen(want solve.Verdict, report *solve.Report) bool {
	return report.Verdict == solve.Inconclusive ||
		want == solve.Unwinnable && report.Verdict == solve.DeadEnd && slices.Contains(report.Doubts, "no way to win was found")
}

// compare returns the oracle's verdict on a game, and fails unless the solver agrees.
func compare(t *testing.T, source string, topics []string, options solve.Options) (want, got solve.Verdict) {
	o := &oracle{game: load(t, source), topics: topics, moments: map[string]*moment{}, facts: map[string]bool{}}
	want = o.judge()
	if o.story.Close(); want == solve.Inconclusive {
		return want, want
	}
	report := solvedWith(t, o.game, options)
	if problem := o.disagreement(t, want, report); problem != "" {
		t.Errorf("%s, in\n%v\n%s", problem, report, source)
	} else if leftOpen(want, report) {
		t.Logf("%s, but\n%v\n%s", want, report, source)
		return want, solve.Inconclusive
	}
	return want, report.Verdict
}

func TestAgreesWithTheOracle(t *testing.T) {
	verdicts, open := map[solve.Verdict]int{}, 0
	for seed := *firstGame; seed < *firstGame+uint64(*gameCount); seed++ {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			source, topics := randomGame(seed)
			want, got := compare(t, source, topics, solve.Shredding(seed%3 == 0))
			if verdicts[want]++; got == solve.Inconclusive && want != got {
				open++
			}
		})
	}
	t.Log(verdicts, "of which the solver left open", open)
	for _, verdict := range []solve.Verdict{solve.Proved, solve.Unwinnable, solve.DeadEnd, solve.ScriptError} {
		if verdicts[verdict] < *gameCount/100 || open > *gameCount/40 {
			t.Errorf("too few games are %s: %v, with %d left open", verdict, verdicts, open)
		}
	}
}
