package check

import (
	"slices"
	"strings"
	"unicode"

	lua "github.com/yuin/gopher-lua"

	"tallow/core/diag"
	"tallow/luabind/internal/analysis"
	"tallow/luabind/internal/host"
)

const writeItWhole = `write it whole, with its values after it: say("{n} coins", { n = n })`

func (s *inspection) cannotTranslate(at analysis.Place, message, hint string) {
	if !host.IsLibrary(at.File) {
		s.untranslatable = append(s.untranslatable, warning(diag.CodeUntranslatable, at.File, at.Line, hint, "%s", message))
	}
}

// mustBeKnown warns of a text that is looked up in the catalogue, but of which nothing can be put there.
func (s *inspection) mustBeKnown(v analysis.Value, at analysis.Place) {
	something := func(o analysis.Option) bool { return o.Lua == nil || lua.LVAsBool(o.Lua) }
	if !v.Complete && !v.Joined && !v.Translated && !slices.ContainsFunc(v.Options, something) {
		s.cannotTranslate(at, "this text is not known until the game is played, so it may be missing from catalogues",
			`put tr around it where it is written; or `+writeItWhole)
	}
}

// mustBeTranslated warns of words that are shown as they are. One letter, as on a key, is no word.
func (s *inspection) mustBeTranslated(v analysis.Value, at analysis.Place) {
	isWord := func(o analysis.Option) bool {
		text, _ := o.Text()
		return slices.ContainsFunc(strings.FieldsFunc(text, func(r rune) bool { return !unicode.IsLetter(r) }), func(word string) bool {
			return len([]rune(word)) > 1
		})
	}
	if v.Joined || slices.ContainsFunc(v.Options, isWord) {
		s.cannotTranslate(at, "this text is shown as it is written, in every language", `put tr around it: tr("{n} coins", { n = n })`)
	}
}

// untranslatableTexts returns the warnings in order, one for a line.
func (s *inspection) untranslatableTexts() diag.List {
	place := func(d *diag.Diagnostic) analysis.Place { return analysis.Place{File: d.File, Line: d.Line} }
	slices.SortStableFunc(s.untranslatable, func(a, b *diag.Diagnostic) int { return comparePlaces(place(a), place(b)) })
	s.untranslatable = slices.CompactFunc(s.untranslatable, func(a, b *diag.Diagnostic) bool { return place(a) == place(b) })
	for _, d := range s.untranslatable {
		d.Source = s.VM.SourceLine(d.File, d.Line)
		d.Pinpoint()
	}
	return s.untranslatable
}
