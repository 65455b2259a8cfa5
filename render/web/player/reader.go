//go:build js

package player

import (
	"slices"
	"strings"

	"tallow/core/play"
	"tallow/core/scene"
	"tallow/core/story"
)

// A reader gives a screen reader what the terminal would print, and what the keys have moved to.
type reader struct {
	// told has the transcript's lines since the last frame.
	told    []string
	prompt  *story.Prompt
	notices []string
	// shown has the texts of the last frame, and focus is the area that had the focus.
	shown  []string
	focus  string
	paused bool
}

func (r *reader) tell(line string) { r.told = append(r.told, line) }

// read passes on what is new in a frame. keyed says that a key has been pressed since the last.
func (r *reader) read(p *play.Player, frame *scene.Frame, keyed bool) {
	if p.Config.Title && p.Ticks == 0 {
		r.told = nil // It is the opening of a game that lies unseen behind the title.
		return
	}
	r.notePrompt(p)
	before := r.notices
	r.notices = nil
	for _, notice := range p.Notices {
		if r.notices = append(r.notices, notice.Text); !slices.Contains(before, notice.Text) && !slices.Contains(r.told, notice.Text) {
			r.tell(notice.Text)
		}
	}
	var shown, fresh, focused []string
	for i := range frame.Overlay {
		op := &frame.Overlay[i]
		if op.Kind != scene.KindText || slices.Contains(r.notices, op.Text.String) {
			continue
		}
		if shown = append(shown, op.Text.String); !slices.Contains(r.shown, op.Text.String) {
			fresh = append(fresh, op.Text.String)
		}
		if keyed && p.Focus() != "" && p.Pen.AreaAt(p.Pen.Units(op.X+op.Text.Size/4), p.Pen.Units(op.Y+op.Text.Size/2)) == p.Focus() {
			focused = append(focused, op.Text.String)
		}
	}
	var pointed []string
	switch opened := p.Paused && !r.paused; {
	case opened:
		pointed = shown
	case keyed && len(r.told) == 0 && len(fresh) == 0 && p.Focus() != r.focus:
		pointed = focused
	case keyed && len(r.told) == 0:
		pointed = fresh
	}
	if len(pointed) > 0 {
		host.Call("announce", strings.Join(slices.Compact(slices.Clone(pointed)), ". "))
	}
	r.shown, r.focus, r.paused = shown, p.Focus(), p.Paused
	for _, line := range r.told {
		host.Call("transcribe", line)
	}
	r.told = r.told[:0]
}

func (r *reader) notePrompt(p *play.Player) {
	if prompt := p.Story.Prompt(); prompt != r.prompt && !p.Paused {
		if prompt != nil {
			r.told = append(r.told, prompt.Lines(r.prompt == nil)...)
		}
		r.prompt = prompt
	}
}
