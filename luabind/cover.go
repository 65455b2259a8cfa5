package luabind

import (
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"tallow/core/diag"
	"tallow/core/walkthrough"
	"tallow/luabind/internal/analysis"
	"tallow/luabind/internal/sandbox"
)

// coverage records what has run, once Cover has been called.
type coverage struct {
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

// Cover starts recording which handlers run and which lines are said.
func (g *Game) Cover() { g.covered = &coverage{ran: map[ranHandler]bool{}, said: map[saidLine]bool{}} }

// noteHandler is the library's engine.cover(record, handler).
func (g *Game) noteHandler(L *lua.LState) int {
	if g.covered != nil {
		spec := record{L.CheckTable(1)}.spec()
		g.covered.ran[ranHandler{spec, L.Get(2)}], g.covered.ran[ranHandler{spec: spec}] = true, true
	}
	return 0
}

// noteText is told of each text that is about to be shown.
func (g *Game) noteText(L *lua.LState, text string) {
	if g.covered != nil {
		file, line := sandbox.Where(L)
		g.covered.said[saidLine{text, analysis.Place{File: file, Line: line}}], g.covered.said[saidLine{text: text}] = true, true
	}
}

// Coverage returns what has been reached since Cover. A line that stands once in a script counts
// once, however many handlers share it.
func (g *Game) Coverage() walkthrough.Coverage {
	s, report := g.survey(false), walkthrough.Coverage{Unreached: diag.List{}}
	for _, h := range s.handlers {
		report.Handlers++
		if g.covered.ran[ranHandler{h.owner.spec(), h.value}] {
			report.HandlersReached++
		} else {
			report.Unreached = append(report.Unreached, g.mistake(h.owner, h.field, "%s never runs", h.field))
		}
	}
	reached, lines := map[saidLine]bool{}, []saidLine(nil)
	for _, t := range sortedTexts(s.texts) {
		if line := (saidLine{t.ID, t.at}); t.spoken {
			if _, listed := reached[line]; !listed {
				lines = append(lines, line)
			}
			reached[line] = reached[line] || g.covered.reaches(t)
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

func (c *coverage) reaches(t text) bool {
	return c.said[saidLine{t.ID, t.call}] && (t.call.File != "" || c.ran[ranHandler{spec: t.owner.spec()}])
}
