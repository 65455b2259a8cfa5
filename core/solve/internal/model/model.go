// Package model is a game as the searches see it: named variables, a place, and moves.
package model

import "slices"

// A Value is anything comparable with ==.
type Value = any

// A Model is a game. Play starts at the zero Place with every variable at its Initial value.
type Model interface {
	Initial(name string) Value
	// Moves lists the moves. Running one may append others; the earlier ones never change.
	Moves() []Move
	// Sound returns an error if the runs so far have shown that the model must be made anew.
	Sound() error
}

// A Place is where the hero stands, and what the player is in the middle of, such as a conversation.
type Place struct{ Zone, Mode int }

// A Move is something that can happen in one Mode.
type Move struct {
	Name string
	Mode int
	// Midway is set for all moves of a mode that is the middle of another move. Being there with
	// no way to win is no dead end in itself, as that move may be about to end in a loss.
	Midway bool
	// Run must depend on nothing but what it is told by the State.
	Run func(State) Result
}

// A State is a move's only view of the game.
type State interface {
	Read(name string) Value
	// Is reports whether Read would return v. It splits the search in two, not once for each value.
	Is(name string, v Value) bool
	Write(name string, v Value)
	// Choose returns a number below n. Every one is tried.
	Choose(n int) int
}

// An Outcome is how a move ends.
type Outcome uint8

// The outcomes. Only Continues leads to another state.
const (
	Impossible Outcome = iota
	Continues
	Wins
	Loses
	// Fails is an error in a script.
	Fails
	// Unknown could not be followed. It may be a way to win, and it rules out a proof.
	Unknown
)

// Odds say how far the player can rely on a result.
type Odds uint8

// The odds, from best to worst.
const (
	Sure Odds = iota
	// Chancy needs a roll or good timing. It counts as a way to win, but routes avoid it.
	Chancy
	// Lucky is a guess. It can happen, but never counts as a way to win.
	Lucky
)

// Stay is the Zone of a Result that leaves the hero in the zone where the move began.
const Stay = -1

// A Region is a sorted list of zones. Regions are compared by address, so equal ones should be shared.
type Region struct{ Zones []int }

// Has reports whether zone is in r. The nil region has every zone.
func (r *Region) Has(zone int) bool {
	if r == nil {
		return true
	}
	_, found := slices.BinarySearch(r.Zones, zone)
	return found
}

// A Result is the end of one run of a move.
type Result struct {
	Outcome Outcome
	Odds    Odds
	// From is where the move must begin for this run to be possible.
	From *Region
	To   Place
	// Hurries is set if the run starts a clock. Routes put it off for as long as they can.
	Hurries bool
	// Reason tells one failure, or one unknown, from another.
	Reason string
	// Notes and Marks name what this run came across. The search says which of them play can reach:
	// Notes always exactly, Marks at the price of a second search.
	Notes, Marks []string
	// Detail is the model's own.
	Detail any
}

// After returns where r leads from p.
func (r *Result) After(p Place) Place {
	if r.To.Zone == Stay {
		return Place{p.Zone, r.To.Mode}
	}
	return r.To
}
