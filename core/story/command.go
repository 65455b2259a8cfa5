package story

import (
	"cmp"
	"fmt"
	"strings"

	"tallow/core/grid"
	"tallow/core/scene"
	"tallow/core/world"
)

// A CommandKind says which of a Command's fields count.
type CommandKind string

// The kinds of Command.
const (
	CommandVerb    CommandKind = "verb"    // Verb on Target; the verb "walk" only goes there
	CommandCombine CommandKind = "combine" // Item on Target
	CommandWalk    CommandKind = "walk"    // to Tile; one just past a side of the room leaves by it
	CommandHead    CommandKind = "head"    // towards Side, as far as the hero can
	CommandWait    CommandKind = "wait"    // for Ticks
	CommandSwitch  CommandKind = "switch"  // to playing Target; Verb, if set, is the word for it
)

// A Command is what a player asks for, as data. Clicks, keys and the solver's routes are Commands
// from the start; the library parses typed text into one.
type Command struct {
	Kind CommandKind
	Verb string
	// Target and Item are the ids of bodies.
	Target, Item string
	Tile         grid.Point
	Side         world.Direction
	Ticks        int
}

// String writes the command as it is typed, and as saves and walkthroughs hold it.
// This is the one place that does.
func (c Command) String() string {
	switch c.Kind {
	case CommandVerb:
		return c.Verb + " " + c.Target
	case CommandCombine:
		return "use " + c.Item + " on " + c.Target
	case CommandWalk:
		return fmt.Sprintf("walk %d %d", c.Tile.X+1, c.Tile.Y+1)
	case CommandHead:
		return "walk " + string(c.Side)
	case CommandSwitch:
		return cmp.Or(c.Verb, "switch") + " " + c.Target
	case CommandWait:
		return fmt.Sprintf("wait %.7g", float64(c.Ticks*1000/scene.TicksPerSecond)/1000)
	}
	return ""
}

// A Planner is Rules that take a command as data. Other Rules are given its text.
type Planner interface {
	// PlanCommand is Rules.Plan with nothing to parse.
	PlanCommand(command Command) (Plan, error)
}

// An order is a command that has not started: data if it came so, and otherwise text.
type order struct {
	command Command
	text    string
}

func (s *Story) plan(o order) (Plan, error) {
	if planner, ok := s.rules.(Planner); ok && o.command.Kind != "" {
		return planner.PlanCommand(o.command)
	}
	return s.rules.Plan(o.text)
}

// Do takes a typed command, or an answer by its text or number.
// Its error is a Refusal; faults in the game arrive as events.
func (s *Story) Do(input string) error {
	input, s.chain = strings.TrimSpace(strings.ToValidUTF8(input, "\ufffd")), 0
	prompt := s.Prompt()
	switch {
	case prompt == nil:
		return s.obey(order{text: input})
	case len(prompt.Options) == 0:
		s.answer(Option{ID: input}, input)
		return nil
	}
	i, ok := prompt.pick(input)
	if !ok {
		return prompt.refusal(input, s.translate)
	}
	return s.Choose(i)
}

// Submit is Do for a command as data.
func (s *Story) Submit(command Command) error {
	s.chain = 0
	return s.obey(order{command, command.String()})
}

// Choose is Do for one of the Prompt's Options, by its index.
func (s *Story) Choose(i int) error {
	prompt := s.Prompt()
	if prompt == nil || i < 0 || i >= len(prompt.Options) {
		return s.refuse(noOption)
	}
	s.chain = 0
	s.answer(prompt.Options[i], prompt.Command(i))
	return nil
}

// answer takes an option, which a walkthrough would give as typed.
func (s *Story) answer(option Option, typed string) {
	if s.run == nil {
		s.remember(typed)
		s.begin(option.Action)
		return
	}
	s.origin = nil
	s.note(typed)
	s.journal.answered, s.journal.language = true, s.language()
	s.after(s.run.answer(option.ID))
}

func (s *Story) obey(o order) error {
	switch {
	case s.run != nil || s.menu != nil:
		return s.refuse(stillBusy)
	case s.over():
		return s.refuse(gameOver)
	}
	plan, err := s.plan(o)
	switch err = cmp.Or(err, s.world.Fault()); {
	case err != nil:
		s.emit(Event{Kind: EventFault, Err: err})
	case plan.Refusal != "":
		return Refusal(plan.Refusal)
	case plan.Reply != "":
		s.emit(Event{Kind: EventNote, Text: plan.Reply})
	case plan.Command == "":
	case !s.world.Poised():
		s.next = order{o.command, plan.Command}
	default:
		s.carryOut(plan)
	}
	return nil
}

// Halt ends the hero's walk or wait, as if the command had been to walk here or to wait until now.
// It does nothing in mid-step or during an action.
func (s *Story) Halt() {
	if s.run != nil || !s.world.Poised() {
		return
	}
	n, left := len(s.journal.Steps), s.world.Lingering()
	switch {
	case n > 0 && s.world.Walking():
		s.journal.Steps[n-1].Command = Command{Kind: CommandWalk, Tile: s.world.Tile()}.String()
	case n > 0 && left > 0 && left < s.journal.linger:
		s.journal.Steps[n-1].Command = Command{Kind: CommandWait, Ticks: s.journal.linger - left}.String()
	case n > 0 && left > 0 && left == s.journal.linger:
		s.journal.Steps = s.journal.Steps[: n-1 : n-1]
	}
	s.world.Stop()
}

func (s *Story) carryOut(plan Plan) {
	s.Halt()
	s.remember(plan.Command)
	action := plan.Action
	if plan.Errand != nil {
		action = s.world.Send(*plan.Errand)
	}
	s.world.Linger(plan.Linger)
	s.journal.linger = plan.Linger
	if action != nil {
		s.begin(action)
	}
}
