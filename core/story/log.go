package story

import "slices"

// logLength is how many lines Log keeps.
const logLength = 200

// A Line is something that was said, as a save keeps it. A card has no Speaker.
type Line struct {
	Speaker string `json:"speaker,omitempty"`
	Text    string `json:"text"`
}

// history is what has been said.
type history struct {
	log []Event
	// ownLines counts those at the end that the running action has said. A replay says them again.
	ownLines int
}

func (h *history) hear(e Event) {
	h.log = append(h.log[max(0, len(h.log)+1-logLength):], e)
	h.ownLines = min(h.ownLines+1, len(h.log))
}

// Log returns the latest speech and cards, oldest first.
func (s *Story) Log() []Event { return s.log }

// earlier returns the Log without what a replay of the present would say again.
func (s *Story) earlier() []Event {
	if s.run == nil {
		return s.log
	}
	return s.log[:len(s.log)-s.ownLines]
}

// setLog makes the Log some earlier events, and then the lines of the running action.
func (s *Story) setLog(events, ownLines []Event) {
	all := slices.Concat(events, ownLines)
	s.history = history{log: all[max(0, len(all)-logLength):], ownLines: len(ownLines)}
}

// Earlier returns what a save should keep of the Log.
func (s *Story) Earlier() []Line {
	var lines []Line
	for _, e := range s.earlier() {
		lines = append(lines, Line{e.Speaker, e.Text})
	}
	return lines
}

// Recall takes back what Earlier gave, after a Restore.
func (s *Story) Recall(lines []Line) {
	events := make([]Event, len(lines))
	for i, line := range lines {
		events[i] = Event{Kind: EventSpeech, Speaker: line.Speaker, Text: line.Text}
		if line.Speaker == "" {
			events[i].Kind = EventCard
		}
	}
	s.setLog(events, s.log[len(s.earlier()):])
}
