package adapt

// A handler can be cut in two at a point that it reaches in many ways. The point becomes a mode, and
// the rest of the handler a move of its own, which is run by replaying a tape up to that point.

import (
	"fmt"
	"slices"

	"tallow/core/solve/internal/model"
)

// A resumption leads a handler back to where it was cut: it is told again what it was told then.
type resumption struct {
	tape []exchange
	// cuts says at which of the points where it could be cut it was, the earlier times too.
	cuts []int
}

// resuming is the part of a run that deals with cuts.
type resuming struct {
	cuts          []int
	points, uncut int
	// sites has where each prompt was asked, and fresh the variables read, since the start or the cut.
	sites, fresh []string
}

// pass counts a point at which the run could be cut, and reports whether it is still on its tape.
func (r *run) pass() (replaying bool) {
	r.points++
	if slices.Contains(r.cuts, r.points) {
		r.began, r.unsettled, r.changed, r.sighted = nil, true, true, nil
		r.sites, r.fresh, r.rolled, r.throws, r.uncut = nil, nil, nil, 0, 0
		r.result, *r.play = model.Result{}, Play{Kind: Answer, Action: r.play.Action, Acted: true}
	}
	if len(r.cuts) > 0 && r.points == r.cuts[len(r.cuts)-1] {
		r.state.goLive()
	}
	return r.state.replaying
}

// cut ends the run in the mode for the script's position, unless its site has too many already.
func (r *run) cut(site, locals string) bool {
	key := r.modeKey(fmt.Sprint(r.action, r.dice != nil, site, locals))
	number, known := r.modeOf[key]
	if !known {
		if r.modesAt[site] == r.mostModes {
			return false
		}
		r.modesAt[site]++
		number = r.addMode(key, mode{stand: r.stand, resume: &resumption{slices.Clone(r.state.heard), append(slices.Clip(r.cuts), r.points)}})
		r.add(r.name, number, r.body)
	}
	r.result.Outcome, r.result.To.Mode = model.Continues, number
	return true
}

// mostUncut is how many ways a run may have of answering repeated prompts at which it cannot be cut.
const mostUncut = 100

// loops cuts the run at a prompt that it has been at before. So a menu in a loop is finite, and one
// with no way out is a dead end like any other.
func (r *run) loops(answers int) bool {
	if r.pass() {
		return false
	}
	site, locals := r.Game.Position()
	switch {
	case !slices.Contains(r.sites, site):
		r.sites = append(r.sites, site)
	case site != "" && r.cut(site, locals):
		r.play.Asking = true
	case max(r.uncut, 1)*answers <= mostUncut:
		r.uncut = max(r.uncut, 1) * answers
	case site == "":
		r.giveUp("%s keeps asking from inside together, sort or gsub", r.name)
	default:
		r.giveUp("%s asks in a loop whose locals take more than %d values", r.name, r.mostModes)
	}
	return r.stopped()
}

const (
	// A move with busyRuns paths is cut after every longestPiece variables that it reads.
	busyRuns     = 1000
	longestPiece = 8
)

// Pause implements world.Tracer. Cutting a handler that counts twenty flags leaves some thousands
// of paths, where it had a million.
func (r *run) Pause() bool {
	if !r.cutting[r.name] && !r.Shred {
		if len(r.fresh) >= longestPiece && *r.runs >= busyRuns {
			r.busy[r.name], r.stale = true, true
		}
		return false
	}
	if r.pass() || len(r.fresh) < longestPiece && (!r.Shred || r.fresh == nil) || len(r.given) > 0 || r.dice != nil || r.stopped() {
		return false
	}
	site, locals := r.Game.Position()
	r.play.Paused = site != "" && r.cut(site, locals)
	return r.play.Paused
}

// A tape is a model.State that notes its answers, after first giving any that were noted earlier.
type tape struct {
	live            model.State
	recorded, heard []exchange
	// astray is set if a replay asked other questions than the run that was recorded.
	replaying, astray bool
	writes            int
}

type exchange struct {
	name             string
	question, answer model.Value
}

func (t *tape) goLive() { t.replaying, t.astray = false, t.astray || len(t.heard) != len(t.recorded) }

func hear[T any](t *tape, name string, question model.Value, ask func() T) T {
	var answer T
	switch n := len(t.heard); {
	case !t.replaying:
		answer = ask()
	case n < len(t.recorded) && t.recorded[n].name == name && t.recorded[n].question == question:
		answer, _ = t.recorded[n].answer.(T)
	default:
		t.astray = true
	}
	t.heard = append(t.heard, exchange{name, question, answer})
	return answer
}

func (t *tape) Read(name string) model.Value {
	return hear(t, name, nil, func() model.Value { return t.live.Read(name) })
}

func (t *tape) Is(name string, v model.Value) bool {
	return hear(t, name, v, func() bool { return t.live.Is(name, v) })
}

func (t *tape) Choose(n int) int { return hear(t, "", n, func() int { return t.live.Choose(n) }) }

func (t *tape) Write(name string, v model.Value) {
	if t.writes++; !t.replaying {
		t.live.Write(name, v)
	}
}
