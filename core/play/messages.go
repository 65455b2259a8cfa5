package play

import (
	"slices"

	"tallow/core/diag"
	"tallow/core/session"
	"tallow/core/story"
	"tallow/core/world"
)

const maxNotices = 3

// A Notice is a passing message from the engine, such as "Saved".
type Notice struct {
	Text    string
	Trouble bool
	// Achievement marks the news of one.
	Achievement bool

	ticksLeft int
}

// Messages are what the engine itself has to tell.
type Messages struct {
	Notices []Notice
	// Fault is the latest error in the game, in words for whoever is playing. The Interface clears it.
	Fault string

	// reported is the interface's latest fault, which would otherwise be told on every frame.
	reported string
}

// Notify adds a notice for as long as it takes to read.
func (m *Messages) Notify(text string, trouble bool) {
	m.Notices = slices.DeleteFunc(m.Notices, func(n Notice) bool { return n.Text == text })
	if len(m.Notices) == maxNotices {
		m.Notices = slices.Delete(m.Notices, 0, 1)
	}
	m.Notices = append(m.Notices, Notice{Text: text, Trouble: trouble, ticksLeft: world.ReadingTicks(text)})
}

// expire lets a tick pass and reports whether a notice went.
func (m *Messages) expire() bool {
	before := len(m.Notices)
	for i := range m.Notices {
		m.Notices[i].ticksLeft--
	}
	m.Notices = slices.DeleteFunc(m.Notices, func(n Notice) bool { return n.ticksLeft <= 0 })
	return len(m.Notices) < before
}

// advise shows what the solver has found, for longer than other notices: it comes unannounced.
func (p *Player) advise(advice session.Advice) {
	if !advice.Hint && p.Config.Report != nil {
		p.Config.Report(story.Event{Kind: story.EventNotice, Text: advice.Text})
	}
	if advice.Routed {
		advice.Text += "\nF6 plays the route."
	}
	p.Notify(advice.Text, advice.Routed)
	p.Notices[len(p.Notices)-1].ticksLeft *= 2
	p.Redraw()
}

func (p *Player) drain() {
	for _, event := range p.Session.Drain() {
		p.tell(event)
	}
}

func (p *Player) tell(event story.Event) {
	switch {
	case event.Kind == story.EventFault && event.Text != "":
		p.Fault = event.Text
	case event.Kind == story.EventFault:
		p.Fault = diag.Detail(event.Err)
	case event.Kind == story.EventAchievement:
		p.Notify(event.Text, false)
		p.Notices[len(p.Notices)-1].Achievement = true
	case event.Kind == story.EventNotice:
		p.Notify(event.Text, event.Text != session.Reloaded)
	}
	if p.Config.Report != nil {
		p.Config.Report(event)
	}
	p.Redraw()
}

// Fail shows a fault in the interface's own scripts, unless err is nil.
func (p *Player) Fail(err error) {
	if err == nil || err.Error() == p.reported {
		return
	}
	p.reported = err.Error()
	p.Session.Fail(err)
	p.drain()
}
