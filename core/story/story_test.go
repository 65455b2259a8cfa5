package story_test

import (
	"encoding/json"
	"errors"
	"testing"

	"tallow/core/grid"
	"tallow/core/story"
	"tallow/core/world"
)

func job(farewell string) map[string]func(hand) error {
	return map[string]func(hand) error{
		"job": func(h hand) error { //nolint:unparam // it is a handler
			h.say("Hello.")
			for h.choose("work", "stop") == "work" {
				h.earn()
				h.say("Paid.")
			}
			h.say(farewell)
			return nil
		},
		"break": func(h hand) error {
			h.earn()
			h.say("Oh.")
			return errors.New("broken")
		},
	}
}

func TestCommandsAreWrittenAsTheyAreTyped(t *testing.T) {
	for want, command := range map[string]story.Command{
		"take hall.lamp":  {Kind: story.CommandVerb, Verb: "take", Target: "hall.lamp"},
		"use oil on lamp": {Kind: story.CommandCombine, Item: "oil", Target: "lamp"},
		"walk 0 3":        {Kind: story.CommandWalk, Tile: grid.Point{X: -1, Y: 2}},
		"walk west":       {Kind: story.CommandHead, Side: world.West},
		"wait 0.016":      {Kind: story.CommandWait, Ticks: 1},
		"wait 3600":       {Kind: story.CommandWait, Ticks: world.LongestLinger},
		"switch pike":     {Kind: story.CommandSwitch, Target: "pike"},
	} {
		same(t, command.String(), want)
	}
}

func TestRulesThatTakeOnlyTextAreGivenIt(t *testing.T) {
	s := begin(t, nil)
	same(t, s.Submit(story.Command{Kind: story.CommandWalk, Tile: grid.Point{X: 4}}), nil)
	s.Settle()
	same(t, s.World().Tile(), grid.Point{X: 4})
	same(t, s.Submit(story.Command{Kind: story.CommandWait}), error(story.Refusal("What?")))
}

func TestACommandInMidStepWaitsForTheTileAndCutsTheWalkShort(t *testing.T) {
	s := begin(t, job("Bye."))
	same(t, s.Do("walk 9 1"), nil)
	for range 6 {
		s.Tick()
	}
	same(t, s.Do("job"), nil)
	same(t, s.Snapshot().Next, "job")
	s.Settle()
	same(t, s.World().Tile(), grid.Point{X: 2})
	same(t, s.Journal().Steps[0].Command, "walk 3 1")
}

func TestAMenuTakesANumberAnIdOrAnIndex(t *testing.T) {
	s := begin(t, job("Bye."))
	do(t, s, "job", "1", "WORK")
	same(t, s.Choose(0), nil)
	s.Settle()
	for _, err := range []error{s.Choose(2), s.Do("3"), s.Submit(story.Command{Kind: story.CommandWait})} {
		same(t, errors.As(err, new(story.Refusal)), true)
	}
	same(t, s.World().Get(coins), any(3.0))
}

func TestAFailedActionLeavesNothingBehind(t *testing.T) {
	s := begin(t, job("Bye."))
	do(t, s, "break")
	same(t, texts(s.Drain()), "Ada: Oh. / broken")
	same(t, s.World().Get(coins), any(0.0))
	same(t, s.CanUndo(), false)
}

func TestUndoTakesBackAWholeAction(t *testing.T) {
	s := begin(t, job("Bye."))
	do(t, s, "walk 3 1", "job", "work", "work", "stop")
	cuts := s.Cuts()
	same(t, s.Undo(), nil)
	same(t, s.World().Get(coins), any(0.0))
	same(t, s.World().Tile(), grid.Point{X: 2})
	same(t, s.Cuts(), cuts+1)
}

func TestAReloadShowsTheEditedLineAndDoesNothingTwice(t *testing.T) {
	s := begin(t, job("Bye."))
	do(t, s, "job", "work")
	same(t, s.Do("stop"), nil)
	s.Drain()
	same(t, s.Reload(newRules(job("Farewell.")), nil), nil)
	same(t, texts(s.Drain()), "Ada: Farewell.")
	same(t, s.World().Get(coins), any(1.0))
	same(t, texts(s.Log()), "Ada: Hello. / Ada: Paid. / Ada: Farewell.")
}

func TestARefusedReloadChangesNothing(t *testing.T) {
	s := begin(t, job("Bye."))
	do(t, s, "job", "work")
	refusal := errors.New("no")
	same(t, s.Reload(newRules(job("Farewell.")), func(*story.Story) error { return refusal }), refusal)
	s.Drain()
	do(t, s, "stop")
	same(t, texts(s.Drain()), "Ada: Bye.")
}

func TestASnapshotAndItsLinesComeBackThroughJSON(t *testing.T) {
	s := begin(t, job("Bye."))
	do(t, s, "job", "stop", "job", "work")
	var snapshot story.Snapshot
	data, err := json.Marshal(s.Snapshot())
	same(t, errors.Join(err, json.Unmarshal(data, &snapshot)), nil)
	opened, err := story.Open(newRules(job("Bye.")), story.Settings{}, &snapshot)
	same(t, err, nil)
	defer opened.Close()
	opened.Recall(s.Earlier())
	same(t, texts(opened.Log()), "Ada: Hello. / Ada: Bye. / Ada: Hello. / Ada: Paid.")
	do(t, opened, "work")
	same(t, opened.World().Get(coins), any(2.0))
}

func TestALineLastsAsLongAsThePlayerNeeds(t *testing.T) {
	for _, c := range []struct {
		speed           float64
		recording, want int
	}{{0, 0, 10}, {2, 0, 5}, {2, 77, 77}} {
		s, ticks, want := begin(t, job("Bye.")), 0, c.want
		s.Settings.TextSpeed = c.speed
		s.UseRecordings(func(world.Script) int { return c.recording })
		same(t, s.Do("job"), nil)
		for ; s.Prompt() == nil; ticks++ {
			s.Tick()
		}
		same(t, ticks, want)
	}
}
