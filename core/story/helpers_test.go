package story_test

import (
	"fmt"
	"iter"
	"strings"
	"testing"

	"tallow/core/grid"
	"tallow/core/story"
	"tallow/core/world"
)

// A hand is what a handler written in Go has to work with.
type hand struct {
	w     *world.World
	await func(*story.Request) string
}

func (h hand) say(text string) {
	h.await(&story.Request{Cue: &world.Cue{Kind: world.CueSpeech, Who: h.w.Hero(), Text: text, Ticks: 10}, Speaker: "Ada"})
}

func (h hand) choose(ids ...string) string {
	prompt := &story.Prompt{}
	for _, id := range ids {
		prompt.Options = append(prompt.Options, story.Option{ID: id, Text: id})
	}
	return h.await(&story.Request{Prompt: prompt})
}

var coins = world.Key{Space: world.SpaceState, Name: "coins"}

func (h hand) earn() { h.w.Set(coins, h.w.Get(coins).(float64)+1) }

// rules are a game of one corridor. They are as the first release knew Rules: a command is text,
// either "walk X Y" or the name of a handler.
type rules struct {
	stage    *world.Stage
	w        *world.World
	handlers map[string]func(hand) error
}

func newRules(handlers map[string]func(hand) error) *rules {
	stage := &world.Stage{Version: 1, Start: world.Spot{Room: "hall"}, Defaults: map[string]world.Value{"coins": 0.0}}
	stage.AddRoom(&world.Room{ID: "hall", Floor: grid.New(9, 1), Clear: grid.New(9, 1)})
	stage.AddBody(&world.Body{ID: world.HeroID, Walker: &world.Walker{StepTicks: 4}})
	return &rules{stage: stage, handlers: handlers}
}

func (r *rules) Stage() *world.Stage           { return r.stage }
func (r *rules) Use(w *world.World)            { r.w = w }
func (r *rules) Menu() (*story.Prompt, error)  { return nil, nil } //nolint:nilnil // no conversation is open
func (r *rules) Heading() (string, error)      { return "Hall", nil }
func (r *rules) Migrations() []story.Migration { return nil }
func (r *rules) Close()                        {}

func (r *rules) Remark(*world.Body, int) (string, string, error) { return "", "", nil }

func (r *rules) Plan(command string) (story.Plan, error) {
	var x, y int
	if n, _ := fmt.Sscanf(command, "walk %d %d", &x, &y); n == 2 {
		return story.Plan{Command: command, Errand: &world.Errand{Goal: grid.Point{X: x - 1, Y: y - 1}, Reach: world.Nearish}}, nil
	}
	if r.handlers[command] == nil {
		return story.Plan{Refusal: "What?"}, nil
	}
	return story.Plan{Command: command, Action: world.Action{command}}, nil
}

type task struct {
	next   func() (*story.Request, bool)
	stop   func()
	answer string
	err    error
}

func (r *rules) Start(action world.Action) story.Task {
	t := &task{}
	t.next, t.stop = iter.Pull(func(yield func(*story.Request) bool) {
		defer func() {
			if cause := recover(); cause != nil && cause != t {
				panic(cause)
			}
		}()
		await := func(request *story.Request) string {
			if !yield(request) {
				panic(t) // it has been stopped
			}
			return t.answer
		}
		if handler := r.handlers[action[0]]; handler != nil {
			t.err = handler(hand{r.w, await})
		}
	})
	return t
}

func (t *task) Resume(answer string) (*story.Request, error) {
	t.answer = answer
	request, _ := t.next()
	return request, t.err
}

func (t *task) Stop() { t.stop() }

func begin(t *testing.T, handlers map[string]func(hand) error) *story.Story {
	t.Helper()
	s := story.New(newRules(handlers), story.Settings{Seed: 1})
	t.Cleanup(s.Close)
	return s
}

// do plays commands to their end.
func do(t *testing.T, s *story.Story, commands ...string) {
	t.Helper()
	for _, command := range commands {
		if err := s.Do(command); err != nil {
			t.Fatalf("%s: %v", command, err)
		}
		s.Settle()
	}
}

func texts(events []story.Event) string {
	var lines []string
	for _, e := range events {
		lines = append(lines, e.String())
	}
	return strings.Join(lines, " / ")
}

func same[T comparable](t *testing.T, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}
