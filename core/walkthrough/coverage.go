package walkthrough

import "tallow/core/diag"

// Coverage says how much of a game its walkthroughs reach.
type Coverage struct {
	Handlers        int `json:"handlers"`
	HandlersReached int `json:"handlers_reached"`
	Lines           int `json:"lines"`
	LinesReached    int `json:"lines_reached"`
	// Unreached names each handler that never ran and each line of speech that was never said.
	Unreached diag.List `json:"unreached"`
}
