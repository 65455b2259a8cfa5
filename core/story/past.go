package story

import (
	"fmt"
	"slices"

	"tallow/core/world"
)

// UndoDepth is how many commands can be undone.
const UndoDepth = 500

// longestJournal keeps an endless game's memory flat.
const longestJournal = 20_000

// past is what a Story remembers of the way that it came. It outlives a reload.
type past struct {
	undo    []undoPoint
	journal Journal
	// fresh is set while the latest command has completed no action, so a failure leaves nothing to undo.
	fresh bool
	// rebase is set during an action that no walkthrough could ask for.
	rebase bool
	// retry is the action that failed, to be tried again after the next edit.
	retry *Snapshot
	// origin is the moment before the reloads since the last command. Each starts from it again,
	// so a file that was only half written costs nothing once it is whole, and a migration may be
	// written after its version was raised.
	origin *Snapshot
	// retried is set once a loss has been taken back to the loaded save.
	retried bool
	// reported is the last fault outside an action.
	reported string
}

type undoPoint struct {
	snapshot *Snapshot
	journal  Journal
}

// A Journal is how to get to the present again: a walkthrough. What was undone is not in it.
type Journal struct {
	// From is where it starts; nil for a new game with Seed.
	From *Snapshot
	Seed uint64
	// Date is what the game was told when it asked; "" if it never did.
	Date  string
	Steps []Step

	// idle is the ticks for which the hero has stood since the last step.
	idle int
	// linger is the ticks that the last step asked to wait.
	linger int
	// chance is set once a seed has mattered in a way that the world does not show.
	chance bool
	// answered is set once a handler has been given an answer; language is the one that the Steps end in.
	answered bool
	language string
}

// A Step is a command with ids for names, and the transcript that followed.
type Step struct {
	Command string
	Output  []string
}

// Journal returns the way to the present.
func (s *Story) Journal() Journal {
	s.noteIdle()
	return s.journal
}

// RestartJournal makes the Journal start from the present.
func (s *Story) RestartJournal() {
	s.journal, s.rebase = Journal{From: s.Snapshot()}, false
}

func (s *Story) noteIdle() {
	for s.journal.idle > 0 && s.rules.Stage().Timed() {
		ticks := min(s.journal.idle, world.LongestLinger)
		s.journal.idle -= ticks
		s.journal.Steps = append(s.journal.Steps, Step{Command: Command{Kind: CommandWait, Ticks: ticks}.String()})
	}
	s.journal.idle = 0
}

// Inputs returns a count that changes with every command, answer and undo.
func (s *Story) Inputs() int { return s.inputs }

// Rolled reports whether the game has used chance since the Journal began.
func (s *Story) Rolled() bool { return s.journal.chance || s.world.Rolled() }

// Reseed makes all later rolls follow from seed. It is refused during an action.
func (s *Story) Reseed(seed uint64) error {
	if s.run != nil {
		return s.refuse(stillBusy)
	}
	s.journal.chance = true
	s.note(fmt.Sprint("/seed ", seed))
	s.world.Reseed(seed)
	return nil
}

func (s *Story) note(command string) {
	s.inputs++
	s.noteIdle()
	s.journal.Steps = append(s.journal.Steps, Step{Command: command})
}

// remember makes the present an undo point, and notes the command that is about to leave it.
func (s *Story) remember(command string) {
	s.noteIdle()
	if len(s.journal.Steps) >= longestJournal {
		s.RestartJournal()
	}
	s.pushUndo(s.moment())
	s.retry, s.origin = nil, nil
	s.note(command)
}

func (s *Story) pushUndo(snapshot *Snapshot) {
	if len(s.undo) == UndoDepth {
		s.undo = slices.Delete(s.undo, 0, 1)
	}
	s.undo, s.fresh = append(s.undo, undoPoint{snapshot, s.journal}), true
}

// CanUndo reports whether there is a command to undo. A game that is lost before any command can
// go back to where it was loaded or begun.
func (s *Story) CanUndo() bool {
	ending, won := s.Ending()
	return len(s.undo) > 0 || ending != "" && !won
}

// Undo returns to the moment before the last command.
func (s *Story) Undo() error {
	if !s.CanUndo() {
		return s.refuse(nothingToUndo)
	}
	if len(s.undo) == 0 {
		return s.retryFromTheStart()
	}
	point, room := s.undo[len(s.undo)-1], s.world.Room()
	if err := s.travel(s.rules, point.snapshot, nil); err != nil {
		return err
	}
	s.past = past{undo: s.undo[:len(s.undo)-1], journal: point.journal}
	s.inputs++
	s.cuts++
	s.alignJournal()
	if s.world.Room() != room {
		s.announce()
	}
	return nil
}

// retryFromTheStart goes back to the load that led to a loss. A save made inside the fatal action
// gets one more chance if the player had a question to answer, and then gives way to the moment before.
func (s *Story) retryFromTheStart() error {
	from := s.journal.From
	switch {
	case from != nil && from.Asking && !s.retried:
		err := s.Restore(from)
		s.retried = true
		return err
	case from == nil || from.World.Get(world.Ending) != nil || slices.Equal(from.Action, world.Action{world.ActionStart}):
		s.Restart(s.Settings.Seed)
		return nil
	}
	return s.Restore(from.Before())
}

// rollBack returns to the checkpoint of an action that failed.
func (s *Story) rollBack(r *run, err error) {
	r.stop()
	s.journal.chance = s.Rolled()
	s.enter(r.checkpoint.Clone())
	s.world.Stop()
	s.retry = s.snapshotOf(r.checkpoint)
	s.retry.Action, s.retry.Answers, s.retry.Languages = r.action, r.answers, r.languages
	if s.fresh {
		s.undo, s.fresh = s.undo[:len(s.undo)-1], false
	}
	if s.openMenu() != nil {
		s.menu = nil
		s.world.Set(world.Talk, nil)
	}
	if s.rebase {
		s.RestartJournal()
	}
	s.emit(Event{Kind: EventFault, Err: err})
}
