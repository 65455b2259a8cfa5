package check

import (
	"maps"
	"slices"
	"strings"

	"tallow/core/diag"
	"tallow/core/locale"
	"tallow/core/scene"
	"tallow/core/textfile"
	"tallow/luabind/internal/assets"
)

// checkGlyphs reports, for each script and catalogue, the first text that the fonts cannot draw.
func (g *Checker) checkGlyphs(texts []text, lacking func([]*scene.Font, string) []rune) {
	codes, byFile := map[string]string{}, map[string]*strings.Builder{}
	add := func(file string, forms ...string) {
		if byFile[file] == nil {
			byFile[file] = &strings.Builder{}
		}
		byFile[file].WriteString(strings.Join(forms, " ") + " ")
	}
	for _, t := range texts {
		add(t.at.File, t.ID, t.Plural)
	}
	for _, code := range g.assets.CatalogCodes() {
		name := assets.CatalogFile(code)
		codes[name] = code
		catalog, _ := locale.Load(g.Files.Read, name) // loading has noted any mistake
		for _, t := range slices.Concat(texts, g.libraryTexts()) {
			for _, shown := range t.translations(catalog) {
				if shown != t.ID && shown != t.Plural {
					add(name, shown)
				}
			}
		}
	}
	for _, file := range slices.Sorted(maps.Keys(byFile)) {
		if missing := lacking(g.assets.FontsFor(codes[file]), byFile[file].String()); len(missing) > 0 {
			g.Note(g.missingGlyphs(file, missing, texts))
		}
	}
}

func (g *Checker) missingGlyphs(file string, missing []rune, texts []text) *diag.Diagnostic {
	const shown = 12
	more := ""
	if len(missing) > shown {
		more = "…"
	}
	d := diag.At(file, 0, "no font has a glyph for %q (%U)", string(missing[0]), missing[0]).WithCode(diag.CodeGlyph).
		WithHint(`add a font that has it: game { fonts = { "fonts/name.ttf" } }`)
	if len(missing) > 1 {
		d.Message += ", nor for " + string(missing[1:min(len(missing), shown)]) + more
	}
	for _, t := range texts {
		if t.at.File == file && strings.ContainsRune(t.ID+t.Plural, missing[0]) {
			d.Line = t.at.Line
			return d
		}
	}
	data, _ := g.Files.Read(file) // it has been read before
	catalogue, _ := textfile.Decode(file, data)
	for n, line := range strings.Split(catalogue, "\n") {
		if !strings.HasPrefix(line, "#") && !strings.HasSuffix(line, `\n"`) && strings.ContainsRune(line, missing[0]) {
			d.Line, d.Source = n+1, line
			break
		}
	}
	return d
}
