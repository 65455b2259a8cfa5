package story

import (
	"errors"
	"fmt"
	"slices"

	"tallow/core/world"
)

// A Snapshot is one moment of a game, and as JSON the heart of a save. It never changes.
type Snapshot struct {
	// Version is that of the game which made it.
	Version float64 `json:"version"`
	world.Declared
	// World is the world before Action, if there is one.
	World  *world.World `json:"world"`
	Action world.Action `json:"action,omitempty"`
	// Answers were given to the action's prompts. Watched cues finished after the last of them;
	// if Asking, the action then came to another prompt.
	Answers []Answer `json:"answers,omitempty"`
	Watched int      `json:"watched,omitempty"`
	Asking  bool     `json:"asking,omitempty"`
	// Languages are those in which the answers were given, if the game has more than one.
	Languages []Language `json:"languages,omitempty"`
	// Next is a command waiting for the hero to finish a step.
	Next string `json:"next,omitempty"`
}

// Before returns the moment just before the snapshot's action.
func (s *Snapshot) Before() *Snapshot {
	return &Snapshot{Version: s.Version, Declared: s.Declared, World: s.World}
}

// Snapshot returns the present moment.
func (s *Story) Snapshot() *Snapshot {
	snapshot, w := s.moment(), s.world
	if s.run != nil {
		w = snapshot.World.Clone()
		w.Stage = s.rules.Stage()
		s.rules.Use(w)
		defer s.rules.Use(s.world)
	}
	snapshot.Unsealed = w.Unsealed()
	return snapshot
}

// moment is Snapshot without what only a patched game has a use for.
func (s *Story) moment() *Snapshot {
	r := s.run
	if r == nil {
		snapshot := s.snapshotOf(s.world.Clone())
		snapshot.Next = s.next.text
		return snapshot
	}
	snapshot := s.snapshotOf(r.checkpoint)
	snapshot.Action, snapshot.Answers = r.action, slices.Clone(r.answers)
	snapshot.Watched, snapshot.Asking, snapshot.Next = r.watched, r.prompt != nil, s.next.text
	if _, ok := s.polyglot(); ok && len(r.answers) > 0 {
		snapshot.Languages = slices.Clone(r.languages)
	}
	return snapshot
}

func (s *Story) snapshotOf(w *world.World) *Snapshot {
	return &Snapshot{Version: s.version, Declared: w.Declared(s.rules.Stage()), World: w}
}

// Open returns a story at a snapshot, made by this or any earlier version of the game.
func Open(rules Rules, settings Settings, snapshot *Snapshot) (*Story, error) {
	s := &Story{Settings: settings, rules: rules}
	return s, s.Restore(snapshot)
}

// Restore goes to a snapshot and forgets the way to the present. On an error nothing changes.
// If the snapshot's action now fails, play resumes from just before it.
func (s *Story) Restore(snapshot *Snapshot) error {
	if snapshot.World == nil {
		return errors.New("it holds no world")
	}
	if now := s.rules.Stage().Version; snapshot.Version > now {
		return fmt.Errorf("it is from a newer version of the game (%g; this is %g)", snapshot.Version, now)
	}
	first := len(s.events)
	err := s.travel(s.rules, snapshot, nil)
	if err != nil && snapshot.Action != nil {
		if s.travel(s.rules, snapshot.Before(), nil) == nil {
			s.emit(Event{Kind: EventFault, Err: err})
			err = nil
		}
	}
	if err != nil {
		return err
	}
	s.past = past{journal: Journal{From: snapshot}}
	s.cuts++
	s.Recall(nil)
	since := slices.Clone(s.events[first:])
	s.events = s.events[:first]
	s.announce()
	s.events = append(s.events, since...)
	return nil
}

func (s *Story) announce() {
	if name, err := s.rules.Heading(); err == nil {
		s.emit(Event{Kind: EventRoom, Text: name})
	}
}

// Reload moves the story to another version of the game, at the same moment. try, if not nil, is
// shown the result first and may refuse it. On an error the old version plays on.
// The caller closes whichever Rules are left over.
func (s *Story) Reload(rules Rules, try func(*Story) error) error {
	from := s.Snapshot()
	if s.origin != nil {
		from = s.origin
	}
	told := len(s.events)
	if err := s.travel(rules, from, try); err != nil {
		return err
	}
	s.origin, s.reported = nil, ""
	lostPlace := from.Action != nil && (s.run == nil || len(s.run.answers) < len(from.Answers)) ||
		from.World.Conversing() && s.menu == nil && s.run == nil
	if lostPlace || from.Version != s.version || slices.ContainsFunc(s.events[told:], func(e Event) bool { return e.Kind == EventNotice }) {
		s.origin = from
	}
	s.retryFailed()
	return nil
}

// Refresh plays up to the present again, so that what is on screen is in the Rules' present language.
// The Journal forgets what was said in the last one.
func (s *Story) Refresh() error {
	for i := range s.journal.Steps {
		s.journal.Steps[i].Output = nil
	}
	s.alignJournal()
	return s.travel(s.rules, s.moment(), nil)
}

func (s *Story) retryFailed() {
	retry := s.retry
	if retry == nil {
		return
	}
	before := s.Snapshot()
	if err := s.travel(s.rules, retry, nil); err != nil {
		s.emit(Event{Kind: EventFault, Err: err})
		return
	}
	s.retry, s.origin = nil, nil
	s.pushUndo(before)
	s.fresh = s.run != nil
}

// travel plays a snapshot on a copy of the story, and takes the copy's place only if that works.
func (s *Story) travel(rules Rules, snapshot *Snapshot, try func(*Story) error) error {
	copied := &Story{Settings: s.Settings, rules: rules, recorded: s.recorded, version: max(snapshot.Version, rules.Stage().Version)}
	err := copied.replay(snapshot)
	if err == nil && try != nil {
		err = try(copied)
	}
	if err != nil {
		copied.Close()
		s.rules.Use(s.world)
		return err
	}
	s.setLog(s.earlier(), copied.log)
	s.Close()
	s.rules, s.world, s.run, s.menu, s.next = rules, copied.world, copied.run, copied.menu, copied.next
	s.version = copied.version
	if s.run != nil {
		s.run.tell, s.run.hear, s.run.stretch = s.tell, s.hear, s.stretch
	}
	for _, e := range copied.events {
		s.emit(e)
	}
	if snapshot.Action != nil && s.run == nil {
		s.followUp()
	} else if id, _ := s.Ending(); id != "" && s.run == nil {
		s.emit(Event{Kind: EventEnding, Text: id})
	}
	return nil
}

func (s *Story) migrate(snapshot *Snapshot) (world.Action, world.Declared, error) {
	action, was := snapshot.Action, snapshot.Declared
	for _, m := range s.rules.Migrations() {
		if m.Version <= snapshot.Version {
			continue
		}
		s.world.Rename(m.Renames)
		action, was = m.Renames.Action(action), was.Renamed(m.Renames)
		if err := s.convert(m); err != nil {
			return nil, was, err
		}
	}
	return action, was, nil
}

func (s *Story) convert(m Migration) error {
	if m.Convert == nil {
		return nil
	}
	before := s.world.Written()
	after, err := m.Convert(before)
	for name := range before {
		s.world.Set(world.Key{Space: world.SpaceState, Name: name}, nil)
	}
	for name, value := range after {
		s.world.Set(world.Key{Space: world.SpaceState, Name: name}, value)
	}
	return err
}
