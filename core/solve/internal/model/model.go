// Package model is a game as the searches see it: named variables, a place, and moves.
//
// A model knows no time. Every result that real play can have is among its results, and those that
// the player cannot be sure of getting say so. A proof may rest only on the others.
package model

import "slices"

// A Value is anything comparable with ==.
type Value = any

// A Model is a game. Play starts at the zero Place with every variable at its Initial value.
type Model interface {
	Initial(name string) Value
	// Counts reports whether a variable is a counter: a whole number, as a float64, that no move Reads.
	Counts(name string) bool
	// Moves lists the moves. Running one may append others; the earlier ones never change.
	Moves() []Move
	// Sound returns an error if the runs so far have shown that the model must be made anew.
	Sound() error
}

// A Place is where the hero stands, and what the player is in the middle of, such as a conversation.
type Place struct{ Zone, Mode int }

// A Role says who makes a move.
type Role uint8

// The roles. All the moves of a mode other than 0 have the same one.
const (
	// Deed is the player's.
	Deed Role = iota
	// Walk is the player's too, and usually changes only the zone.
	Walk
	// Opening leaves the zero Place.
	Opening
	// Clock is a timer that runs out, and Watch a patrol that sees the hero. They happen unasked.
	Clock
	Watch
	// Rest is the one move of its mode: the rest of another, which was cut in two.
	Rest
	// Reply is Rest for a move that was cut where it waits for the player's answer.
	Reply
)

// A Move is something that can happen in one Mode.
type Move struct {
	Name string
	Mode int
	Role Role
	// Zone is the only one in which a Walk can begin, or Anywhere.
	Zone int
	// Running names the variable that is true while a Clock runs.
	Running string
	// Run must depend on nothing but what it is told by the State.
	Run func(State) Result
}

// Anywhere is the Zone of a move that is not tied to one.
const Anywhere = 0

// A State is a move's only view of the game.
type State interface {
	Read(name string) Value
	// Is reports whether Read would return v. It splits the search in two, not once for each value.
	Is(name string, v Value) bool
	Write(name string, v Value)
	// AtMost tests a counter. A run neither tests a counter that it has changed, nor changes one twice.
	AtMost(name string, limit int) bool
	Add(name string, amount int)
	// Within says which of some regions the move began in. It is impossible from outside them all.
	Within(regions ...*Region) int
	// Choose returns a number below n. Every one is tried.
	Choose(n int) int
	// Pick is Choose among many that are much alike, of which a hasty search tries only a few.
	Pick(n int) int
	// Fate is Pick where the player has no say. What follows is Unsure, unless it is the same for all.
	Fate(n int) int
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
	// Chancy needs a roll. It counts as a way to win, but routes avoid it.
	Chancy
	// Unsure may be out of the player's hands, or even impossible. No proof rests on it, and no dead end ignores it.
	Unsure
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

// Timing has the ways in which a result depends on time.
type Timing uint8

// The kinds of Timing. Each matters only if some Clock or Watch has a say in winning.
const (
	// Patient has the player wait for someone, and is Unsure while a Clock runs.
	Patient Timing = 1 << iota
	// Exposed may be forestalled by a Watch, and is Unsure.
	Exposed
	// Fleeting ends in a zone from which the hero walks on to safety, or else is seen.
	Fleeting
	// Ambushed is Exposed, and ends where the hero may have no chance to avoid a Watch. It rules out a proof.
	Ambushed
	// Displaced is a Clock or a Watch that moves the hero, if only within a zone.
	Displaced
	// Hurries starts a Clock. Routes put it off for as long as they can.
	Hurries
)

// A Result is the end of one run of a move.
type Result struct {
	Outcome Outcome
	Odds    Odds
	Timing  Timing
	// From is where the move must begin for this run to be possible.
	From *Region
	To   Place
	// Reason tells one failure, or one unknown, from another.
	Reason string
	// Doubts name what this run followed only roughly. Each counts as an Unknown beside the Outcome.
	Doubts []string
	// Marks name what it came across.
	Marks []string
	// Offers are more values that variables can have from then on, and OtherZones more that the hero
	// can be in. Only a search that never takes anything away can follow them.
	Offers     []Offer
	OtherZones []int
	// Detail is the model's own.
	Detail any
}

// An Offer is a value for a variable.
type Offer struct {
	Name  string
	Value Value
}

// After returns where r leads from p.
func (r *Result) After(p Place) Place {
	if r.To.Zone == Stay {
		return Place{p.Zone, r.To.Mode}
	}
	return r.To
}
