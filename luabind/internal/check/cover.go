package check

import (
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"tallow/core/diag"
	"tallow/core/walkthrough"
	"tallow/luabind/internal/analysis"
	"tallow/luabind/internal/host"
	"tallow/luabind/internal/sandbox"
)

// A Coverage records what has run, once it has been started.
type Coverage struct {
	ran  map[ranHandler]bool
	said map[saidLine]bool
}

// A ranHandler goes by its declaration's table, which the records of a shared topic have in common.
// With no handler it says only that something of that declaration's ran.
type ranHandler struct {
	spec    *lua.LTable
	handler lua.LValue
}

// A saidLine with no call says only that the text was shown.
type saidLine struct {
	text string
	call analysis.Place
}

// Start forgets what has run, and records from now on.
func (c *Coverage) Start() { c.ran, c.said = map[ranHandler]bool{}, map[saidLine]bool{} }

// NoteHandler is the library's engine.cover(record, handler).
func (c *Coverage) NoteHandler(L *lua.LState) int {
	if c.ran != nil {
		spec := host.AsRecord(L.CheckTable(1)).Spec()
		c.ran[ranHandler{spec, L.Get(2)}], c.ran[ranHandler{spec: spec}] = true, true
	}
	return 0
}

// NoteText is told of each text that is about to be shown.
func (c *Coverage) NoteText(L *lua.LState, text string) {
	if c.said != nil {
		file, line := sandbox.Where(L)
		c.said[saidLine{text, analysis.Place{File: file, Line: line}}], c.said[saidLine{text: text}] = true, true
	}
}

// Report returns what has been reached. A line that stands once in a script counts once, however
// many handlers share it.
func (g *Checker) Report(covered *Coverage) walkthrough.Coverage {
	s, report := g.inspect(false), walkthrough.Coverage{Unreached: diag.List{}}
	for _, h := range s.handlers {
		report.Handlers++
		if covered.ran[ranHandler{h.owner.Spec(), h.value}] {
			report.HandlersReached++
		} else {
			report.Unreached = append(report.Unreached, g.Mistake(h.owner, h.name, "%s never runs", h.name))
		}
	}
	reached, lines := map[saidLine]bool{}, []saidLine(nil)
	for _, t := range sortedTexts(s.texts) {
		if line := (saidLine{t.ID, t.at}); t.spoken {
			if _, listed := reached[line]; !listed {
				lines = append(lines, line)
			}
			reached[line] = reached[line] || covered.reaches(t)
		}
	}
	for _, line := range lines {
		report.Lines++
		if reached[line] {
			report.LinesReached++
		} else {
			report.Unreached = append(report.Unreached, diag.At(line.call.File, line.call.Line, "never said: %s", strings.Join(strings.Fields(line.text), " ")))
		}
	}
	slices.SortStableFunc(report.Unreached, func(a, b *diag.Diagnostic) int {
		return comparePlaces(analysis.Place{File: a.File, Line: a.Line}, analysis.Place{File: b.File, Line: b.Line})
	})
	return report
}

func (c *Coverage) reaches(t text) bool {
	return c.said[saidLine{t.ID, t.call}] && (t.call.File != "" || c.ran[ranHandler{spec: t.owner.Spec()}])
}
