package story

import (
	"cmp"

	"tallow/core/diag"
)

// EventKind says what an Event tells.
type EventKind string

// The kinds of Event. Notices and faults are for the author; the rest are the transcript.
const (
	EventSpeech  EventKind = "speech"
	EventCard    EventKind = "card"
	EventCaption EventKind = "caption"
	EventRoom    EventKind = "room"   // the hero came into the room named Text
	EventNote    EventKind = "note"   // a line that only a terminal needs
	EventEnding  EventKind = "ending" // Text is its id
	EventNotice  EventKind = "notice"
	// EventAchievement has an achievement's id as its Text. A session passes it on the first time only, in words.
	EventAchievement EventKind = "achievement"
	EventFault       EventKind = "fault" // Err says what failed; Text, if set, is for a player
)

// An Event is something that happened, in words.
type Event struct {
	Kind          EventKind
	Speaker, Text string
	Err           error
	// Refit marks a notice, in an author's terms, of how a world was fitted to a changed game.
	Refit bool
}

// String returns the event as a terminal shows it.
func (e Event) String() string {
	switch e.Kind {
	case EventSpeech:
		return e.Speaker + ": " + e.Text
	case EventCaption:
		return "[" + e.Text + "]"
	case EventRoom:
		return "== " + e.Text + " =="
	case EventEnding:
		return "THE END: " + e.Text
	case EventFault:
		return cmp.Or(e.Text, diag.Detail(e.Err))
	default:
		return e.Text
	}
}

func (s *Story) emit(e Event) { s.events = append(s.events, e) }

// tell is emit for what a walkthrough may expect to see again.
func (s *Story) tell(e Event) {
	s.emit(e)
	if n := len(s.journal.Steps); n > 0 && e.Kind != EventAchievement {
		s.journal.Steps[n-1].Output = append(s.journal.Steps[n-1].Output, e.String())
	}
}

// Drain returns the events since the last call.
func (s *Story) Drain() []Event {
	events := s.events
	s.events = nil
	return events
}
