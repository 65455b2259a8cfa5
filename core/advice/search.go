package advice

import (
	"context"
	"errors"
	"fmt"
	"time"

	"tallow/core/solve"
	"tallow/core/solve/moves"
	"tallow/core/walkthrough"
)

// solveTime is how long a search for an author may take.
const solveTime = time.Minute

// Findings are what a search of a whole game has to tell its author.
type Findings struct {
	Faults []Fault
	// Proof is the verdict in words if the game is proved, and otherwise "".
	Proof string
}

// A Fault has its headline, and the commands that start a new game and lead to it, or nil.
type Fault struct {
	Text  string
	Route []string
}

// A Searcher runs Search on a version in some other place. It gives nil if that has no findings.
type Searcher func(context.Context, Version) (*Findings, error)

// ErrNotSearched is a Searcher's error if it could not begin.
var ErrNotSearched = errors.New("the search could not be started")

// Search looks for faults for up to a minute. It returns nil for a game that cannot be searched.
func Search(ctx context.Context, game moves.Game) *Findings {
	ctx, cancel := context.WithTimeout(ctx, solveTime)
	defer cancel()
	report, err := solve.Solve(ctx, game, solve.Options{Nodes: solve.DefaultNodes / 4})
	if err != nil {
		return nil
	}
	found := &Findings{}
	if report.Verdict == solve.Proved {
		found.Proof = report.Headline()
	}
	for _, fault := range report.Faults {
		switch {
		case fault.Route != nil:
			route := append([]string{fmt.Sprint("/new ", walkthrough.Seed)}, fault.Route.Commands()...)
			found.Faults = append(found.Faults, Fault{fault.Headline(), route})
		case fault.Kind != solve.Unwinnable || len(report.Unreached.Endings) > 0: // With no ending yet, a game is only unfinished.
			found.Faults = append(found.Faults, Fault{Text: fault.Headline()})
		}
	}
	return found
}
