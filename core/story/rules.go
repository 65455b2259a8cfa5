// Package story plays a game: it runs one action at a time, and can return to any moment.
//
//	s := story.New(rules, story.Settings{Seed: 1})
//	s.Settle()
//	_ = s.Do("take lamp")
//	s.Settle()
//	for _, event := range s.Drain() {
//		fmt.Println(event)
//	}
//
// Reload, saves and undo are one mechanism. No running script is ever stored: a moment is a
// Snapshot of the world before the action, the answers given and a count of cues watched, and
// going back to it runs the action again in silence.
package story

import "tallow/core/world"

// Rules is one loaded version of a game. It belongs to one goroutine.
type Rules interface {
	Stage() *world.Stage
	// Use says which world the other methods and the Stage's derived values work on.
	Use(w *world.World)
	// Plan interprets a command. It only reads.
	Plan(command string) (Plan, error)
	// Menu returns the open conversation, or nil. It only reads.
	Menu() (*Prompt, error)
	// Heading returns the name of the hero's room.
	Heading() (string, error)
	// Remark returns the speaker's name and the idle remark for a turn, or "" for none.
	Remark(b *world.Body, turn int) (speaker, text string, err error)
	// Start prepares an action. One that names something unknown does nothing.
	Start(action world.Action) Task
	// Migrations are in rising order of version.
	Migrations() []Migration
	Close()
}

// A Director is Rules that say how an idle remark is delivered.
type Director interface {
	RemarkDelivery(b *world.Body, turn int) world.Delivery
}

// A Plan is what a command means. At most one of Refusal, Reply, Errand, Action and Linger is set.
type Plan struct {
	// Command is the same command with ids for names.
	Command string
	Refusal string
	// Reply answers a question, such as "inventory", that changes nothing.
	Reply  string
	Errand *world.Errand
	Action world.Action
	// Linger is a number of ticks to stand for.
	Linger int
}

// A Migration brings a world of an earlier version up to Version.
type Migration struct {
	Version float64
	Renames world.Renames
	// Convert, if set, is given the written state after the renames and returns what it should be.
	Convert func(state map[string]world.Value) (map[string]world.Value, error)
}

// A Task is a running handler.
type Task interface {
	// Resume runs it until it needs something; nil means that it has ended.
	// answer replies to the last Request's Prompt.
	Resume(answer string) (*Request, error)
	// Stop frees a task that has not ended.
	Stop()
}

// A Request is what a handler stopped for. One of Cue, Event, Prompt, Fork and End is set.
type Request struct {
	Cue *world.Cue
	// Speaker is the name shown for a Cue of speech.
	Speaker string
	// Ticks is the Cue's length in any language and at any text speed, if that is not Cue.Ticks.
	// Handlers that run together take turns by it, so their order never depends on the player.
	Ticks  int
	Event  *Event
	Prompt *Prompt
	// Fork runs tasks together; the handler goes on when all have ended.
	Fork []Task
	// End stops the whole action, keeping what it did.
	End bool
}

// A Refusal is a command that was not understood, or that names something out of sight.
type Refusal string

func (r Refusal) Error() string { return string(r) }
