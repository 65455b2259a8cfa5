package scripts_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"tallow/core/bundle"
	"tallow/core/diag"
	"tallow/core/save"
	"tallow/core/session"
	"tallow/core/story"
	"tallow/core/walkthrough"
	"tallow/core/world"
	"tallow/luabind"
)

func TestWalkthroughs(t *testing.T) {
	eachWalkthrough(t, func(t *testing.T, files *bundle.Files, script *walkthrough.Script) {
		if err := script.Run(play(t, files)); err != nil {
			t.Error(diag.Detail(err))
		}
	})
}

// At every wait of every walkthrough: save, load into another VM, and finish the command there.
// It must end in the state of the uninterrupted run, which is where the next command starts from.
func TestEveryWaitSurvivesASave(t *testing.T) {
	eachWalkthrough(t, func(t *testing.T, files *bundle.Files, script *walkthrough.Script) {
		p, waits := play(t, files), 0
		for _, command := range append([]string{"(the start)"}, script.Commands()...) {
			if waits > 0 {
				p.start(command)
			}
			saves := savesAtEachWait(p)
			for _, save := range saves {
				game := must(load(files, nil))
				if err := game.SetLanguage(p.Options().Language); err != nil {
					t.Fatal(err)
				}
				resumed := must(story.Open(game, p.Story.Settings, must(session.Moment([]byte(save)))))
				resumed.Settle()
				if got := string(must(json.Marshal(resumed.Snapshot()))); got != p.moment() {
					t.Fatalf("%s: from\n%s\ngot\n%s\nwant\n%s", command, save, got, p.moment())
				}
				resumed.Close()
				game.Close()
			}
			waits += len(saves)
		}
	})
}

// savesAtEachWait settles the story. It saves whenever the action waits for something new, now and
// then in mid-step while the hero walks, and at the end.
func savesAtEachWait(p player) []string {
	var saves []string
	last := ""
	for ticks := 0; ; ticks++ {
		const everySteps = 53
		if moment := p.moment(); moment != last && (p.Story.Acting() || p.Story.Settled() || ticks%everySteps == 3) {
			saves, last = append(saves, moment), moment
		}
		if p.Story.Settled() {
			return saves
		}
		p.Story.Tick()
	}
}

func TestSkippedAndWatchedScenesEndAlike(t *testing.T) {
	eachWalkthrough(t, func(t *testing.T, files *bundle.Files, script *walkthrough.Script) {
		watched, hurried := play(t, files), play(t, files)
		dice := rand.New(rand.NewPCG(1, 2))
		hurry := func() {
			for !hurried.Story.Settled() {
				switch dice.IntN(12) {
				case 0:
					hurried.Story.Skip()
				case 1:
					hurried.Story.Dismiss()
				default:
					hurried.Story.Tick()
				}
			}
		}
		hurry()
		for _, command := range script.Commands() {
			watched.do(command)
			hurried.start(command)
			hurry()
			same(t, hurried.moment(), watched.moment())
			if show := hurried.Story.World().Show; !hurried.Story.Acting() && (show.Cutscenes != 0 || show.Darkness != 0) {
				t.Fatalf("%s: the interface has not come back", command)
			}
		}
	})
}

// randomCommand makes up something that a player might do now.
func randomCommand(s *story.Story, dice *rand.Rand) string {
	if prompt := s.Prompt(); prompt != nil && len(prompt.Options) > 0 {
		return fmt.Sprint(1 + dice.IntN(len(prompt.Options)))
	} else if prompt != nil {
		return []string{"", "flame", "ember", "aa", "turn"}[dice.IntN(5)]
	}
	w := s.World()
	bodies := append(w.AppendPresent(w.Held(), w.Room()), &world.Body{ID: "nothing"})
	pick := func() string { return bodies[dice.IntN(len(bodies))].ID }
	if len(w.Stage.Cast()) > 1 && dice.IntN(8) == 0 {
		return "switch"
	}
	switch dice.IntN(10) {
	case 0:
		return fmt.Sprintf("walk %d %d", dice.IntN(17), dice.IntN(12))
	case 1:
		return "walk " + string(world.Directions[dice.IntN(4)])
	case 2:
		return "wait 0.7"
	case 3, 4:
		return "use " + pick() + " on " + pick()
	}
	return []string{"look", "take", "use", "talk", "walk"}[dice.IntN(5)] + " " + pick()
}

// Two copies get the same inputs on the same ticks, in the middle of walks too. One is also saved
// and loaded, reloaded, patched, played in other languages, refused a save, and led astray and undone.
func TestInterruptionsChangeNothing(t *testing.T) {
	eachGame(t, func(t *testing.T, files *bundle.Files) {
		files = withShouting(files)
		for seed := range uint64(3) {
			dice := rand.New(rand.NewPCG(seed, 5))
			steady, troubled := play(t, files), play(t, files)
			for range 150 {
				troubled.interrupt(dice, files)
				if ending, _ := steady.Story.Ending(); ending != "" {
					steady.Restart()
					troubled.Restart()
				}
				command, ticks := randomCommand(steady.Story, dice), dice.IntN(60)
				if got, want := troubled.Do(command), steady.Do(command); troubled.Options().Language == "" || got == nil || want == nil {
					same(t, fmt.Sprint(got), fmt.Sprint(want))
				}
				steady.pass(ticks)
				troubled.pass(ticks)
				if got, want := troubled.meaning(), steady.meaning(); got != want {
					t.Fatalf("seed %d, %s: got\n%s\nwant\n%s", seed, command, got, want)
				}
				if said := steady.Drain(); hasFault(said) {
					t.Fatalf("seed %d, %s: %s", seed, command, transcript(said))
				}
				if said := transcript(troubled.Drain()); strings.Contains(strings.ToLower(said), "little way back") || strings.Contains(said, "has moved to") {
					t.Fatalf("seed %d, %s: %s", seed, command, said)
				}
			}
		}
	})
}

// pass lets ticks of free play go by.
func (p player) pass(ticks int) {
	for range ticks {
		p.Story.Tick()
		p.finishAction()
	}
}

// meaning is the moment, whatever languages it was reached in.
func (p player) meaning() string {
	snapshot := p.Story.Snapshot()
	snapshot.Languages = nil
	return string(must(json.Marshal(snapshot)))
}

// changed returns a game with one more file, or another in its place.
func changed(files *bundle.Files, name, text string) *bundle.Files {
	copied := fstest.MapFS{name: {Data: []byte(text)}}
	for _, other := range files.Names() {
		if other != name {
			copied[other] = &fstest.MapFile{Data: must(files.Read(other))}
		}
	}
	return must(bundle.FromFS(copied))
}

// withShouting adds a language, "xx", in which every text that has a space in it ends with "!".
func withShouting(files *bundle.Files) *bundle.Files {
	game := must(luabind.Load(files, luabind.Options{}))
	defer game.Close()
	messages, _ := game.Texts()
	entries := map[string]string{}
	for _, m := range messages {
		if strings.Contains(m.ID, " ") && m.Plural == "" && m.Context == "" {
			entries[m.ID] = fmt.Sprintf("msgid %q\nmsgstr %q\n", m.ID, m.ID+"!")
		}
	}
	return changed(files, "lang/xx.po", strings.Join(slices.Sorted(maps.Values(entries)), "\n"))
}

// randomPatch declares things that nobody has met yet, in a file that loads early or late.
func randomPatch(dice *rand.Rand, files *bundle.Files) *bundle.Files {
	n := dice.IntN(1000)
	parts := []string{
		"state { added_%d = {} }", "item 'added_%d' { look = 'New.' }", "actor 'added_%d' {}", "sprite 'added_%d' { '..' }",
		"screen 'added_%d' { outcomes = { 'a' } }",
	}
	return changed(files, []string{"a_patch.lua", "z_patch.lua"}[n%2], fmt.Sprintf(parts[n%len(parts)], n))
}

// refuseASave puts a save from a later version in the way, fails to load it, and saves over it.
func (p player) refuseASave(dice *rand.Rand) {
	title := fmt.Sprint("later ", dice.Int())
	later := p.Story.Snapshot()
	later.Version += 100
	if err := p.Store.Write("slot", &save.File{Version: later.Version, Title: title, Story: must(json.Marshal(later))}); err != nil {
		p.t.Fatal(err)
	}
	if dice.IntN(2) == 0 && p.Do("/load slot") == nil {
		p.t.Fatal("a later version's save was loaded")
	}
	p.start("/save slot")
	p.start("/save slot")
	if !slices.ContainsFunc(p.Store.List(), func(slot save.Slot) bool { return slot.File != nil && slot.File.Title == title }) {
		p.t.Fatalf("%s has been lost", title)
	}
}

func hasFault(events []story.Event) bool {
	for _, event := range events {
		if event.Kind == story.EventFault {
			return true
		}
	}
	return false
}

// finishAction passes the time in which the world's clock stands still.
func (p player) finishAction() {
	for p.Story.Acting() && p.Story.Prompt() == nil {
		p.Story.Tick()
	}
}

func (p player) interrupt(dice *rand.Rand, files *bundle.Files) {
	switch dice.IntN(20) {
	case 6:
		p.start([]string{"/lang", "/lang xx"}[dice.IntN(2)])
	case 7:
		if !p.Reload(session.Edit{Files: randomPatch(dice, files)}) {
			p.t.Fatal(p.Broken)
		}
	case 8:
		p.refuseASave(dice)
	case 0:
		p.start("/save slot")
		p.Restart()
		p.start("/load slot")
	case 1:
		p.start("/restore " + p.moment())
	case 2:
		if !p.Reload(session.Edit{Files: files}) {
			p.t.Fatal(p.Broken)
		}
	case 3:
		if p.Reload(session.Edit{Files: filesOf("room 'x' {")}) {
			p.t.Fatal("a broken edit loaded")
		}
	case 4, 5:
		inputs := p.Story.Inputs()
		if p.Story.Settled() && !p.Story.Acting() && p.Do(randomCommand(p.Story, dice)) == nil && p.Story.Inputs() > inputs {
			for range dice.IntN(200) {
				p.Story.Tick()
			}
			p.start("/undo")
		}
	}
}

// A recording of play with clicks in mid-walk and idle time must lead to the same world.
func TestJournalReplays(t *testing.T) {
	eachGame(t, func(t *testing.T, files *bundle.Files) {
		for seed := range uint64(4) {
			dice := rand.New(rand.NewPCG(seed, 9))
			p := play(t, files, func(c *session.Config) { c.Seed = &seed })
			for range 40 {
				_ = p.Do(randomCommand(p.Story, dice)) // nonsense is refused, and not recorded
				if dice.IntN(10) == 0 && p.Story.CanUndo() {
					p.start("/undo")
				}
				p.pass(dice.IntN(90))
			}
			p.Story.Settle()
			text := must(walkthrough.Format("", p.Story.Journal(), "", p.Story.Rolled()))
			again := play(t, files)
			if err := must(walkthrough.Parse("journal", []byte(text))).Run(again); err != nil {
				t.Fatalf("seed %d: %s\n%s", seed, diag.Detail(err), text)
			}
			if got, want := lasting(again), lasting(p); got != want {
				t.Fatalf("seed %d: got\n%s\nwant\n%s\n%s", seed, got, want, text)
			}
		}
	})
}

// lasting returns the variables and places, which is all that a handler can tell worlds apart by.
func lasting(p player) string {
	_, rest, _ := strings.Cut(p.moment(), `"variables"`)
	rest, _, _ = strings.Cut(rest, `"walkers"`)
	return rest
}
