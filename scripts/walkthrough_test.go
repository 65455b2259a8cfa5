package scripts_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"tallow/core/bundle"
	"tallow/core/diag"
	"tallow/core/session"
	"tallow/core/story"
	"tallow/core/walkthrough"
	"tallow/core/world"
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
// and loaded, reloaded, and led astray and undone.
func TestInterruptionsChangeNothing(t *testing.T) {
	eachGame(t, func(t *testing.T, files *bundle.Files) {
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
				same(t, fmt.Sprint(troubled.Do(command)), fmt.Sprint(steady.Do(command)))
				for range ticks {
					for _, p := range []player{steady, troubled} {
						p.Story.Tick()
						p.finishAction()
					}
				}
				if troubled.moment() != steady.moment() {
					t.Fatalf("seed %d, %s: got\n%s\nwant\n%s", seed, command, troubled.moment(), steady.moment())
				}
				if said := steady.Drain(); hasFault(said) {
					t.Fatalf("seed %d, %s: %s", seed, command, transcript(said))
				}
			}
		}
	})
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
	switch dice.IntN(12) {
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
				for range dice.IntN(90) {
					p.Story.Tick()
					p.finishAction()
				}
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
