package luabind

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"

	"tallow/core/bundle"
	"tallow/core/diag"
	"tallow/core/locale"
	"tallow/core/scene"
	"tallow/core/textfile"
)

// Check returns every mistake and warning that shows without playing, in the order of the files.
// lacking returns the characters of a text that neither the fonts nor the built-in font can draw.
func Check(files *bundle.Files, options Options, lacking func(fonts []*scene.Font, text string) []rune) diag.List {
	options.thorough = true
	g := load(files, options)
	defer g.Close()
	if g.loading { // the library itself failed
		return g.problems
	}
	broken := g.brokenScripts()
	g.problems = slices.DeleteFunc(g.problems, broken.explains)
	s := g.survey(len(broken) > 0)
	for _, f := range s.findings {
		if !broken.mayDeclare(f.name, f.File) && !g.alreadyNoted(f) {
			g.note(f.Diagnostic)
		}
	}
	if len(broken) == 0 {
		s.warnOfUnreadState()
		s.warnOfUnreachableRooms()
	}
	g.checkGlyphs(s.texts, lacking)
	slices.SortStableFunc(g.problems, func(a, b *diag.Diagnostic) int {
		return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line))
	})
	return g.problems
}

// alreadyNoted tells whether loading stopped at the same mistake.
func (g *Game) alreadyNoted(f finding) bool {
	for _, err := range g.failed {
		if d := diag.From(err)[0]; f.name != "" && d.File == f.File && d.Line == f.Line && strings.Contains(d.Message, f.name) {
			return true
		}
	}
	return false
}

// A brokenScript did not run to its end, so whatever it mentions may be declared in it.
type brokenScript struct {
	text    string
	failure *diag.Diagnostic
}

type brokenScripts map[string]brokenScript

func (g *Game) brokenScripts() brokenScripts {
	broken := brokenScripts{}
	for name, s := range g.scripts {
		if err := cmp.Or(s.err, g.failed[name]); err != nil {
			data, _ := g.files.Read(name) // a file that cannot be read mentions nothing
			text, undecodable := textfile.Decode(name, data)
			if undecodable != nil {
				text = string(data)
			}
			broken[name] = brokenScript{text, diag.From(err)[0]}
		}
	}
	return broken
}

// mayDeclare tells whether a broken script mentions name, beyond one use of it in the file usedIn.
func (b brokenScripts) mayDeclare(name, usedIn string) bool {
	if name == "" || len(b) == 0 {
		return false
	}
	name = name[strings.LastIndex(name, ".")+1:]
	word := regexp.MustCompile(`(^|\W)` + regexp.QuoteMeta(strings.ToValidUTF8(name, "")) + `(\W|$)`)
	for file, script := range b {
		if mentions := len(word.FindAllStringIndex(script.text, 2)); mentions > 1 || mentions == 1 && file != usedIn {
			return true
		}
	}
	return false
}

var (
	missingName = regexp.MustCompile(`(?:there is no|unknown field) [a-z ]*"([^"]+)"`)
	unfinished  = regexp.MustCompile(`there are no rooms|is in no room|belongs to no actor`)
)

// explains tells whether a problem may be no more than an effect of the broken scripts.
func (b brokenScripts) explains(d *diag.Diagnostic) bool {
	if len(b) == 0 || slices.ContainsFunc(slices.Collect(maps.Values(b)), func(s brokenScript) bool { return s.failure == d }) {
		return false
	}
	if _, inside := b[d.File]; inside || unfinished.MatchString(d.Message) {
		return true
	}
	name := missingName.FindStringSubmatch(d.Message)
	return name != nil && b.mayDeclare(name[1], d.File)
}

func warning(file string, line int, hint, format string, args ...any) *diag.Diagnostic {
	d := diag.At(file, line, format, args...).WithHint(hint)
	d.Warning = true
	return d
}

func (s *survey) warnOfUnreadState() {
	for _, name := range sortedKeys(s.stateLines) {
		if !s.stateRead[name] && !s.allStateRead {
			at := s.atField(s.stateLines[name].File, s.stateLines[name].Line, name, "")
			s.note(warning(at.File, at.Line, "use it in a handler or a condition, or remove it", "state.%s is never read", name))
		}
	}
}

// warnOfUnreachableRooms follows exits and edges from the start and from every room that a script
// may send the hero to.
func (s *survey) warnOfUnreachableRooms() {
	if s.anyRoomEntered || s.stage.Start.Room == "" {
		return
	}
	reached := map[string]bool{}
	var reach func(id string)
	reach = func(id string) {
		room, declared := s.rooms[id]
		if !declared || reached[id] {
			return
		}
		reached[id] = true
		for _, beyond := range fieldsOf(room.field("edges")) {
			reach(beyond.String())
		}
		for member := range listOf(room.RawGetString("members")) {
			if r := asRecord(member); r.text("kind") == "exit" {
				reach(r.field("to").String())
			}
		}
	}
	reach(s.stage.Start.Room)
	for id := range s.entered {
		reach(id)
	}
	for _, id := range sortedKeys(s.rooms) {
		if room := s.rooms[id]; !reached[id] {
			s.note(warning(room.text("file"), room.line(), `add an exit with to = "`+id+`" to a room that the hero can reach`,
				"nothing leads to room %q", id))
		}
	}
}

// checkGlyphs reports, for each script and catalogue, the first text that the fonts cannot draw.
func (g *Game) checkGlyphs(texts []text, lacking func([]*scene.Font, string) []rune) {
	fonts, byFile := g.Fonts(), map[string]*strings.Builder{}
	add := func(file string, forms ...string) {
		if byFile[file] == nil {
			byFile[file] = &strings.Builder{}
		}
		byFile[file].WriteString(strings.Join(forms, " ") + " ")
	}
	for _, t := range texts {
		add(t.at.File, t.ID, t.Plural)
	}
	for _, code := range g.catalogCodes() {
		name := catalogFile(code)
		catalog, _ := locale.Load(g.files.Read, name) // loading has noted any mistake
		for _, t := range slices.Concat(texts, g.libraryTexts()) {
			for _, shown := range t.translations(catalog) {
				if shown != t.ID && shown != t.Plural {
					add(name, shown)
				}
			}
		}
	}
	for _, file := range sortedKeys(byFile) {
		if missing := lacking(fonts, byFile[file].String()); len(missing) > 0 {
			g.note(g.missingGlyphs(file, missing, texts))
		}
	}
}

func (g *Game) missingGlyphs(file string, missing []rune, texts []text) *diag.Diagnostic {
	const shown = 12
	more := ""
	if len(missing) > shown {
		more = "…"
	}
	d := diag.At(file, 0, "no font has a glyph for %q (%U)", string(missing[0]), missing[0]).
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
	data, _ := g.files.Read(file) // it has been read before
	catalogue, _ := textfile.Decode(file, data)
	for n, line := range strings.Split(catalogue, "\n") {
		if !strings.HasPrefix(line, "#") && !strings.HasSuffix(line, `\n"`) && strings.ContainsRune(line, missing[0]) {
			d.Line, d.Source = n+1, line
			break
		}
	}
	return d
}
