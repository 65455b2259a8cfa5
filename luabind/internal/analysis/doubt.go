package analysis

import "tallow/core/diag"

// A doubt is a set of reasons why a mistake in the code being read may never stop a game.
// Only what is certain to fail, in code that a handler reaches, is an error.
type doubt uint8

const (
	// unreached code is not seen to be called, or has already run at load.
	unreached doubt = 1 << iota
	// protected code runs under pcall.
	protected
	// optional code is in a helper, behind a condition that may go either way. A library keeps
	// there what a game never asks of it: io, os, caches that it fills again. Only a name that looks
	// misspelt is still an error.
	optional
)

// A grading remembers what has been found, since one line may be read both in doubt and out of it.
type grading struct {
	// reading is the frame that the Host is being told of, or nil.
	reading *frame
	found   map[finding]*verdict
}

type finding struct {
	Place
	message string
}

type verdict struct {
	sure     bool
	warnings []*diag.Diagnostic
}

// Grade makes d a warning if the code being read may never fail by it. A Host calls it for each
// mistake of its own finding, once d has its place. Should the same mistake later prove certain, d
// becomes an error again.
func (r *Reader) Grade(d *diag.Diagnostic) {
	if !d.Warning {
		r.grade(d, r.reading != nil && r.reading.doubts(unreached|protected))
	}
}

func (g *grading) grade(d *diag.Diagnostic, doubted bool) {
	key := finding{Place{d.File, d.Line}, d.Message}
	if g.found[key] == nil {
		g.found[key] = &verdict{}
	}
	switch v := g.found[key]; {
	case !doubted:
		for _, earlier := range v.warnings {
			earlier.Warning = false
		}
		v.sure, v.warnings = true, nil
	case !v.sure:
		d.Warning, v.warnings = true, append(v.warnings, d)
	}
}

// doubts tells whether any of the reasons holds here.
func (f *frame) doubts(reasons doubt) bool { return f.dead || f.doubt&reasons != 0 }

// with runs read under a further doubt.
func (f *frame) with(more doubt, read func()) {
	defer func(before doubt) { f.doubt = before }(f.doubt)
	f.doubt |= more
	read()
}

// undecided returns the doubt about code that a condition may skip.
func (f *frame) undecided(may bool) doubt {
	if may && f.depth > 0 {
		return optional
	}
	return 0
}

// telling marks f as the frame that the Host is told of, until the result is called.
func (f *frame) telling() (done func()) {
	f.reading = f
	return func() { f.reading = nil }
}

// uncalled returns the doubt about a function that is written here and is not handed to a call.
// An author writes one in a handler in order to use it; a helper may only offer it.
func (f *frame) uncalled() doubt {
	if f.depth > 0 {
		return unreached
	}
	return 0
}
