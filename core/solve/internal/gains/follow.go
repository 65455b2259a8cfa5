package gains

import (
	"math/big"
	"slices"

	"tallow/core/solve/internal/model"
	"tallow/core/solve/internal/trace"
)

// A way is what is known partway down a move, of a state that is at or above some least state.
type way struct {
	// state is the least state after the changes to the core so far, which are listed too.
	state   trace.State
	changes []trace.Effect
	// latches has those that turn out to be set, or that the move sets.
	latches *big.Int
	odds    model.Odds
	doubted bool
}

// with returns w with a latch set, and those that it implies.
func (p *prover) with(w way, v *trace.Variable) way {
	w.latches = new(big.Int).SetBit(w.latches, v.Number, 1)
	for _, e := range p.of(v).implies {
		if !e.Adds {
			w.latches.SetBit(w.latches, e.Variable.Number, 1)
		}
	}
	return w
}

var impossible = &trace.Node{End: &trace.End{}}

// follow takes every way down from n, and tells end of each. It reports whether end holds whatever
// the state is, if the player chooses well.
func (p *prover) follow(n *trace.Node, w way, end func(*trace.Node, way) bool) bool {
	if n.Kind == trace.Leaf {
		return p.finish(n, w, end)
	}
	every, some, ways := true, false, 0
	for label, child := range n.Branches {
		if below, possible := p.branch(n, label, w); possible && p.Has(child) {
			holds := p.follow(child, below, end)
			every, some, ways = every && holds, some || holds, ways+1
		}
	}
	switch {
	case ways == 0:
		return end(impossible, w)
	case n.Kind == trace.Choose || n.Kind == trace.Pick:
		return some
	}
	return every
}

// branch reports whether a fork can lead to a label, and returns what is then known.
func (p *prover) branch(n *trace.Node, label int32, w way) (way, bool) {
	if n.Kind == trace.Within {
		return w, n.Regions[label].Has(w.state.Zone)
	}
	if n.Variable == nil {
		return w, true
	}
	v, least := p.of(n.Variable), w.state.Value(n.Variable)
	switch {
	case v.role == free:
		return w, true
	case v.role == tally:
		_, possible := trace.Span{Low: max(least, n.Known.Low), High: n.Known.High, Except: n.Known.Except}.After(n, label)
		return w, possible
	case v.role == core:
		return w, n.Label(least) == label
	case least == 0 && w.latches.Bit(n.Variable.Number) == 0 && n.Label(0) == label:
		return w, true
	}
	return p.with(w, n.Variable), n.Label(v.set) == label
}

func (p *prover) finish(leaf *trace.Node, w way, end func(*trace.Node, way) bool) bool {
	if leaf.Outcome == model.Impossible || !leaf.From.Has(w.state.Zone) {
		return end(impossible, w)
	}
	w.odds, w.doubted = max(w.odds, leaf.Odds), w.doubted || leaf.Doubts != nil
	for _, e := range leaf.Effects {
		if role := p.of(e.Variable).role; role == latch {
			w = p.with(w, e.Variable)
		} else if role == core {
			w.state, w.changes = w.state.With([]trace.Effect{e}), append(slices.Clip(w.changes), e)
		}
	}
	if leaf.Outcome == model.Continues {
		w.state.Place = leaf.After(w.state.Place)
	}
	if rest := p.RestOf(leaf); rest != nil {
		if p.steps++; p.steps%4096 == 0 {
			p.Beat()
		}
		if p.steps > mostSteps {
			trace.Stop(ErrTangled)
		}
		return p.follow(p.First(rest), w, end)
	}
	return end(leaf, w)
}
