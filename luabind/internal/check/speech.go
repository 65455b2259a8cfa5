package check

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"tallow/core/diag"
	"tallow/core/locale"
	"tallow/core/textfile"
	"tallow/core/voice"
	"tallow/core/world"
	"tallow/luabind/internal/analysis"
	"tallow/luabind/internal/assets"
	"tallow/luabind/internal/host"
	"tallow/luabind/internal/markup"
)

// Lines returns each line that can be said, for each who may say it, in the present language:
// the game's own in the order of its files, then the library's.
func (g *Checker) Lines() []voice.Line {
	var lines []voice.Line
	for _, t := range slices.Concat(sortedTexts(g.inspect(false).texts), g.libraryTexts()) {
		line := voice.Line{Place: "built in"}
		if !host.IsLibrary(t.at.File) {
			line.Place = fmt.Sprintf("%s:%d", t.at.File, t.at.Line)
		}
		for _, speaker := range t.speakers {
			line.Text = g.assets.Rendered(t.saidIn(g.assets.Catalog, speaker)[0], t.placeholders()).Text
			line.Script = world.Script{Speaker: speaker, Context: t.Context, Words: t.ID}
			lines = append(lines, line)
		}
	}
	return lines
}

// placeholders stands in for the values that t may be given: {i} and {b} are such unless its original closes them.
func (t text) placeholders() markup.Values {
	return func(name string) (string, bool) {
		return "{" + name + "}", t.valued && len(name) == 1 && strings.Contains(t.ID, "{"+name+"}") && !strings.Contains(t.ID, "{/"+name+"}")
	}
}

// checkMarkup reports tags that are wrong, in the game's texts and their translations; or, if it
// has not turned markup on, the first tag of each file.
func (g *Checker) checkMarkup(texts []text) {
	warned := map[string]bool{}
	check := func(t text, shown, file string, line func() int) {
		if !g.assets.Markup {
			if tag := markup.Evident(shown); tag != "" && !warned[file] {
				warned[file] = true
				g.Note(warning(diag.CodeMarkup, file, line(), "turn it on: game { markup = true }", "%s is markup, and will be shown as it is written", tag))
			}
		} else if _, wrong := markup.Parse(shown, t.placeholders()); wrong != nil {
			wrong.File, wrong.Line = file, line()
			g.Note(wrong)
		}
	}
	for _, t := range texts {
		for _, form := range []string{t.ID, t.Plural} {
			check(t, form, t.at.File, func() int { return t.at.Line })
		}
	}
	for _, code := range g.assets.CatalogCodes() {
		name := assets.CatalogFile(code)
		catalog, _ := locale.Load(g.Files.Read, name) // loading has noted any mistake
		for _, t := range texts {
			for _, shown := range t.translations(catalog) {
				if shown != t.ID && shown != t.Plural && strings.Contains(shown, "{") {
					check(t, shown, name, func() int { return g.lineOfTranslation(name, shown) })
				}
			}
		}
	}
}

// lineOfTranslation returns the line of a catalogue at which a translation begins, or 0.
func (g *Checker) lineOfTranslation(file, translation string) int {
	data, _ := g.Files.Read(file) // it has been read before
	catalogue, _ := textfile.Decode(file, data)
	start, sofar := 0, ""
	for n, line := range strings.Split(catalogue, "\n") {
		keyword, quoted, _ := strings.Cut(strings.TrimSpace(line), `"`)
		if strings.HasPrefix(keyword, "msgstr") {
			start, sofar = n+1, ""
		} else if keyword != "" {
			start = 0
		}
		part, _ := strconv.Unquote(`"` + quoted) // a line that is not a string adds nothing
		if sofar += part; start > 0 && sofar == translation {
			return start
		}
	}
	return 0
}

// checkMood checks the mood among a line's values against a speaker's portrait that never changes.
func (s *inspection) checkMood(at analysis.Place, speaker *world.Body, values analysis.Value) {
	if speaker == nil || speaker.Walker == nil {
		return
	}
	for _, o := range values.Options {
		s.eachName(at, o.Field("mood"), func(mood string) *diag.Diagnostic {
			return s.assets.MissingMood(speaker.Walker.Portrait.Constant, mood)
		})
	}
}
