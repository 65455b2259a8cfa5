package story

import (
	"cmp"
	"fmt"
	"strings"

	"tallow/core/world"
)

// Settings are what a front end decides. All but Seed may change during play.
type Settings struct {
	Seed uint64
	// Today returns the date as 2006-01-02, for a game that asks.
	Today func() string
	// TextSpeed divides the time that a line stays on screen; zero means 1.
	TextSpeed float64
	// WaitForClick keeps each line until Dismiss.
	WaitForClick bool
}

// A Story is a game in play.
type Story struct {
	Settings Settings

	rules Rules
	world *world.World
	// version is the latest that the world has been brought up to, so no migration runs twice.
	version float64
	run     *run
	menu    *Prompt
	// next is a command given in mid-step; it starts on the next tile.
	next order
	// chain counts the actions since time last passed or the player last spoke.
	chain int

	past
	inputs int
	events []Event
	history
	cuts     int
	recorded func(world.Script) int
}

// longestChain stops handlers that set each other off for ever.
const longestChain = 1000

// New starts a new game. A fault in its first action arrives as an event.
func New(rules Rules, settings Settings) *Story {
	s := &Story{Settings: settings, rules: rules}
	s.Restart(settings.Seed)
	return s
}

// Restart begins the game again.
func (s *Story) Restart(seed uint64) { s.restart(world.New(s.rules.Stage(), seed), seed) }

// RestartIn is Restart in a new world that has been given values of its own. The Journal starts from there.
func (s *Story) RestartIn(w *world.World, seed uint64) {
	s.restart(w, seed)
	s.RestartJournal()
}

func (s *Story) restart(w *world.World, seed uint64) {
	s.Settings.Seed, s.past, s.history = seed, past{journal: Journal{Seed: seed}}, history{}
	s.cuts++
	s.version = s.rules.Stage().Version
	s.enter(w)
	s.begin(world.Action{world.ActionStart})
}

// Close frees a running action. It does not close the Rules.
func (s *Story) Close() {
	if s.run != nil {
		s.run.stop()
		s.run = nil
	}
}

// enter makes w the present.
func (s *Story) enter(w *world.World) {
	s.Close()
	w.Stage = s.rules.Stage()
	s.world, s.menu, s.next = w, nil, order{}
	s.rules.Use(w)
}

// World returns the present world. Undo, loading and a failed action replace it with another.
func (s *Story) World() *world.World { return s.world }

// Rules returns the version of the game in play.
func (s *Story) Rules() Rules { return s.rules }

// Prompt returns the question that the player must answer, or nil.
func (s *Story) Prompt() *Prompt {
	if s.run != nil {
		return s.run.prompt
	}
	return s.menu
}

// Acting reports whether a handler is running, even if it is waiting at a Prompt.
func (s *Story) Acting() bool { return s.run != nil }

// Ending returns the id of the ending that was reached, or "".
func (s *Story) Ending() (id string, won bool) {
	id, _ = s.world.Get(world.Ending).(string)
	return id, s.world.Get(world.Won) == true
}

func (s *Story) over() bool {
	id, _ := s.world.Get(world.Ending).(string)
	return id != ""
}

// Settled reports whether nothing that the player set going is still under way.
func (s *Story) Settled() bool {
	return s.Prompt() != nil || s.run == nil && (s.over() || !s.world.Occupied() && s.next == order{})
}

// Settle ticks until the story is Settled.
func (s *Story) Settle() {
	for !s.Settled() {
		if s.Settings.WaitForClick {
			s.Dismiss()
		}
		s.Tick()
	}
}

// Tick is one sixtieth of a second.
func (s *Story) Tick() {
	s.world.Show.Advance()
	switch {
	case s.run != nil:
		s.watch(func(c *world.Cue) bool { return c.Over() })
	case s.menu == nil && !s.over():
		s.roam()
	}
}

func (s *Story) roam() {
	s.chain = 0
	if !s.world.Occupied() {
		s.journal.idle++
	}
	from := s.world.Tile()
	action := s.world.Roam()
	s.fresh = s.fresh && (action != nil || s.world.Walking() || s.world.Tile() == from) // a finished walk can be undone
	if err := s.remark(); err != nil {
		s.world.Stop()
		s.next = order{}
		s.report(err)
	}
	if action != nil {
		s.noteIdle()
		s.beginDue(action)
	} else if s.next != (order{}) && s.world.Poised() {
		next := s.next
		s.next = order{}
		_ = s.obey(next) // it made sense a step ago; if it no longer does, the walk goes on
	}
}

func (s *Story) remark() error {
	b, turn := s.world.Remarker()
	if b == nil {
		return s.world.Fault()
	}
	speaker, text, err := s.rules.Remark(b, turn)
	if text != "" {
		cue := &world.Cue{Kind: world.CueSpeech, Who: b, Text: text, Ambient: true}
		if director, ok := s.rules.(Director); ok {
			cue.Delivery = director.RemarkDelivery(b, turn)
		}
		cue.Ticks = cue.ReadingTicks()
		s.stretch(cue)
		s.world.Begin(cue)
		said := Event{Kind: EventSpeech, Speaker: speaker, Text: text}
		s.emit(said)
		s.hear(said)
	}
	return cmp.Or(err, s.world.Fault())
}

// report tells of a fault outside any action, once however often it recurs.
func (s *Story) report(err error) {
	if err.Error() != s.reported {
		s.reported = err.Error()
		s.emit(Event{Kind: EventFault, Err: err})
	}
}

// watch finishes the running action's cues for as long as done holds for them.
func (s *Story) watch(done func(*world.Cue) bool) {
	for r := s.run; r != nil && r == s.run && r.prompt == nil && done(r.front().cue); {
		s.after(r.finishCue())
	}
}

// Dismiss moves on from the oldest line on screen, and reports whether there was one.
func (s *Story) Dismiss() bool {
	for _, c := range s.world.Show.Cues {
		if (c.Spoken() || c.Kind == world.CueBoard) && !c.Ambient && !c.Over() {
			c.Elapsed = c.Ticks
			s.watch(func(c *world.Cue) bool { return c.Over() })
			return true
		}
	}
	return false
}

// Skip runs an open cutscene to its end or its next prompt, and reports whether it did.
func (s *Story) Skip() bool {
	if s.run == nil || s.run.prompt != nil || s.world.Show.Cutscenes == 0 {
		return false
	}
	s.watch(func(*world.Cue) bool { return s.world.Show.Cutscenes > 0 })
	s.world.Show.Sounds = nil
	s.cuts++
	return true
}

// Cuts returns a count that changes whenever play jumps: by a skip, an undo, a load or a new game.
func (s *Story) Cuts() int { return s.cuts }

// Intervene runs an action that no command asks for, such as an author's jump to a room.
// It can be undone, and is refused during another action.
func (s *Story) Intervene(action world.Action) error {
	if s.run != nil {
		return s.refuse(stillBusy)
	}
	s.world.Stop()
	s.remember("")
	s.rebase = true
	s.begin(action)
	return nil
}

func (s *Story) newRun(action world.Action) *run {
	s.menu = nil
	s.run = &run{world: s.world, action: action, checkpoint: s.world.Clone(), stretch: s.stretch}
	s.run.languages = []Language{{Code: s.language()}}
	return s.run
}

func (s *Story) begin(action world.Action) {
	r := s.newRun(action)
	r.tell, r.hear, s.ownLines = s.tell, s.hear, 0
	if s.chain++; s.chain > longestChain {
		s.after(fmt.Errorf("%d actions in a row set each other off, the last being %q", longestChain, strings.Join(action, " ")))
		return
	}
	s.after(r.start(s.rules))
}

// beginDue begins an action that the world has asked for.
func (s *Story) beginDue(action world.Action) {
	if s.world.Stage.Interrupts(action) {
		s.next = order{}
	}
	s.begin(action)
}

// after deals with whatever the running action did last: it commits one that has ended, and rolls
// back one that has failed.
func (s *Story) after(err error) {
	r := s.run
	if err == nil {
		err = s.conclude()
	}
	if err != nil {
		s.rollBack(r, err)
	} else if s.run == nil {
		s.followUp()
	}
}

// conclude answers for the calendar, and checks the world that an ended action leaves.
func (s *Story) conclude() error {
	r := s.run
	for r.prompt != nil && r.prompt.Screen == ScreenDate {
		s.journal.Date = DefaultDate
		if s.Settings.Today != nil {
			s.journal.Date = s.Settings.Today()
		}
		if err := r.answer(s.journal.Date); err != nil {
			return err
		}
	}
	if !r.ended() {
		return nil
	}
	s.run = nil
	s.world.EndAction()
	s.world.Show.Rest()
	s.world.Explore()
	return s.openMenu()
}

// DefaultDate is today when Settings has no calendar.
const DefaultDate = "2000-01-01"

// openMenu checks a world in which no action is running, and opens its conversation.
func (s *Story) openMenu() error {
	err := s.world.Verify()
	if err != nil || s.over() || !s.world.Conversing() {
		return err
	}
	s.menu, err = s.rules.Menu()
	if err = cmp.Or(err, s.world.Fault()); err == nil && s.menu == nil {
		s.world.Set(world.Talk, nil)
	}
	return err
}

// followUp starts whatever an action that has just ended has made due.
func (s *Story) followUp() {
	s.fresh = false
	if s.rebase {
		s.RestartJournal()
	}
	if id, _ := s.Ending(); id != "" {
		s.world.Stop()
		s.tell(Event{Kind: EventEnding, Text: id})
	} else if action := s.world.Due(); action != nil {
		s.beginDue(action)
	} else if s.menu != nil {
		s.world.Stop()
		s.next = order{}
	}
}
