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
	cuts   []int
	points int
	wasCut bool
}

// pass counts a point at which the run could be cut, and reports whether it is still on its tape.
func (r *run) pass() (replaying bool) {
	r.points++
	if slices.Contains(r.cuts, r.points) {
		r.newPiece(Play{Kind: Answer, Action: r.play.Action})
		r.changed, r.wide = true, longestPiece/2 // a handler that was long enough to cut may well be a loop
	}
	if r.justResumed() {
		r.state.goLive()
	}
	return r.state.replaying
}

func (r *run) justResumed() bool { return len(r.cuts) > 0 && r.points == r.cuts[len(r.cuts)-1] }

// The most sets of locals with which one line may be resumed, from one stand.
const mostRests, mostReplies = 2048, 256

// cut ends the run in the mode for the script's position, unless its site has too many already.
func (r *run) cut(role model.Role, site, locals string) bool {
	key := r.modeKey(fmt.Sprint(role, r.dice != nil, len(site)) + site + locals)
	number, known := r.modeOf[key]
	if !known {
		crowd := modeKey{r.region, site}
		if r.modesAt[crowd] >= map[model.Role]int{model.Rest: mostRests, model.Reply: mostReplies}[role] {
			return false
		}
		r.modesAt[crowd]++
		number = r.addMode(key, mode{r.lasting, &resumption{slices.Clone(r.state.heard), append(slices.Clip(r.cuts), r.points)}})
		r.add(model.Move{Name: r.name, Mode: number, Role: role}, r.body)
	}
	r.result.Outcome, r.result.To.Mode, r.wasCut = model.Continues, number, true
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
	// After a cut, the run cannot tell where the others that joined it have been.
	again, joined := slices.Contains(r.sites, site), len(r.cuts) > 0 && !r.justResumed()
	switch {
	case (again || joined) && site != "" && r.cut(model.Reply, site, locals):
		r.play.Asking = true
	case !again:
		r.sites = append(r.sites, site)
	case max(r.uncut, 1)*answers <= mostUncut:
		r.uncut = max(r.uncut, 1) * answers
	case site == "":
		for _, v := range r.fresh {
			if v.symbol != 0 {
				r.Settle(v.symbol) // a local may hold it
			}
		}
		r.giveUp("%s keeps asking from inside together, sort, gsub or gmatch, or with a table of state in a local", r.name)
	default:
		r.giveUp("%s", r.blindly("%s asks in a loop whose locals take more than %d values", r.name, mostReplies))
	}
	return r.stopped()
}

// longestPiece is how many variables a handler asks about before it is cut. A read by a script that
// may have many answers counts for wideRead more, and it is cut after each roll.
const longestPiece, wideRead = 6, 3

// Pause implements world.Tracer. Paths that come to one point with the same locals go on as one, so a
// handler that counts twenty flags has some hundreds of paths, and code that many handlers end with is run once.
func (r *run) Pause() bool {
	if r.stopped() {
		return true
	}
	replaying := r.pass()
	if r.scripted = r.sighted == nil; replaying || len(r.given) > 0 || r.dice != nil || r.sighted != nil || r.aiming || len(r.spotted) > 0 && !r.Shred {
		return false
	}
	if len(r.fresh)+r.wide < longestPiece && len(r.cup.Rolls) == 0 && (!r.Shred || r.fresh == nil) {
		return false
	}
	site, locals := r.Game.Position()
	return site != "" && r.cut(model.Rest, site, locals)
}

// join cuts the run between two actions, so that the second is run once for all the moves that lead to it.
func (r *run) join(site string) bool {
	return !r.pass() && !r.justResumed() && len(r.given) == 0 && r.dice == nil && r.cut(model.Rest, site, "")
}

// A tape is a model.State that notes its answers, after first giving any that were noted earlier.
type tape struct {
	live            model.State
	recorded, heard []exchange
	// astray is set if a replay asked other questions than the run that was recorded.
	replaying, astray bool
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

func (t *tape) AtMost(name string, limit int) bool {
	return hear(t, name, limit, func() bool { return t.live.AtMost(name, limit) })
}

func (t *tape) Within(regions ...*model.Region) int {
	return hear(t, "", regions[0], func() int { return t.live.Within(regions...) })
}

func (t *tape) Choose(n int) int { return hear(t, "", n, func() int { return t.live.Choose(n) }) }
func (t *tape) Pick(n int) int   { return hear(t, "", n, func() int { return t.live.Pick(n) }) }
func (t *tape) Fate(n int) int   { return hear(t, "", n, func() int { return t.live.Fate(n) }) }

func (t *tape) Write(name string, v model.Value) {
	if !t.replaying {
		t.live.Write(name, v)
	}
}

func (t *tape) Add(name string, amount int) { t.live.Add(name, amount) }
