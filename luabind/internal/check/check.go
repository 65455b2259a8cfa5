// Package check finds what can be known of a loaded game without playing it: its mistakes, its
// texts, and what its walkthroughs leave out. It goes by the library's schema, and asks the library
// what each name means.
package check

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"tallow/core/diag"
	"tallow/core/scene"
	"tallow/core/textfile"
	"tallow/luabind/internal/analysis"
	"tallow/luabind/internal/assets"
	"tallow/luabind/internal/host"
)

// A Checker examines one loaded game.
type Checker struct {
	*host.Host
	assets *assets.Store
	// stateLines says where each name in state was declared.
	stateLines map[string]*diag.Diagnostic
}

// New returns a Checker for a game that has been loaded, perhaps with Problems.
func New(h *host.Host, store *assets.Store, stateLines map[string]*diag.Diagnostic) *Checker {
	return &Checker{Host: h, assets: store, stateLines: stateLines}
}

// Check adds every mistake and warning to the Problems, and drops those that are only an effect of another.
// lacking returns the characters of a text that neither the fonts nor the built-in font can draw.
func (g *Checker) Check(lacking func(fonts []*scene.Font, text string) []rune) {
	broken := g.brokenScripts()
	g.Problems = slices.DeleteFunc(g.Problems, broken.explains)
	s := g.inspect(len(broken) > 0)
	for _, f := range s.findings {
		if !broken.mayDeclare(f.name, f.File) && !g.alreadyNoted(f) {
			g.Note(f.Diagnostic)
		}
	}
	if len(broken) == 0 {
		s.warnOfUnreadState()
		s.warnOfUnreachableRooms()
	}
	if len(broken) == 0 && len(g.assets.Languages()) > 0 {
		for _, d := range s.untranslatableTexts() {
			g.Note(d)
		}
	}
	g.checkMarkup(s.texts)
	g.checkGlyphs(s.texts, lacking)
	g.assets.Verify()
	g.SortProblems()
}

// alreadyNoted tells whether loading stopped at the line on which a name is missing.
func (g *Checker) alreadyNoted(f finding) bool {
	for _, err := range g.Failed {
		if d := diag.From(err)[0]; f.name != "" && d.File == f.File && d.Line == f.Line {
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

func (g *Checker) brokenScripts() brokenScripts {
	broken := brokenScripts{}
	for name, s := range g.Scripts {
		if err := cmp.Or(s.Err, g.Failed[name]); err != nil {
			data, _ := g.Files.Read(name) // a file that cannot be read mentions nothing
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

// explains tells whether a problem may be no more than an effect of the broken scripts.
func (b brokenScripts) explains(d *diag.Diagnostic) bool {
	if len(b) == 0 || slices.ContainsFunc(slices.Collect(maps.Values(b)), func(s brokenScript) bool { return s.failure == d }) {
		return false
	}
	if _, inside := b[d.File]; inside || d.Code == diag.CodeUnattached {
		return true
	}
	return (d.Code == diag.CodeMissing || d.Code == diag.CodeUnknownField) && b.mayDeclare(d.Subject, d.File)
}

func warning(code diag.Code, file string, line int, hint, format string, args ...any) *diag.Diagnostic {
	d := diag.At(file, line, format, args...).WithHint(hint).WithCode(code)
	d.Warning = true
	return d
}

func (s *inspection) warnOfUnreadState() {
	for _, name := range slices.Sorted(maps.Keys(s.stateLines)) {
		if !s.stateRead[name] && !s.allStateRead {
			at := s.AtField(s.stateLines[name].File, s.stateLines[name].Line, name, "")
			s.Note(warning(diag.CodeUnused, at.File, at.Line, "use it in a handler or a condition, or remove it", "state.%s is never read", name))
		}
	}
}

// warnOfUnreachableRooms follows exits and edges from the start and from every room that a script
// may send the hero to.
func (s *inspection) warnOfUnreachableRooms() {
	if s.anyRoomEntered || s.Stage.Start.Room == "" {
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
		for _, r := range append(slices.Collect(host.Records(room.RawGetString("members"))), room) {
			for _, f := range s.fieldsOf(r) {
				if f.shape.Role() == "room" {
					for _, o := range f.spread(analysis.Known(f.value)).Options {
						reach(lua.LVAsString(o.Lua))
					}
				}
			}
		}
	}
	reach(s.Stage.Start.Room)
	for _, b := range s.Stage.Cast() {
		reach(b.Home.Room)
	}
	for id := range s.entered {
		reach(id)
	}
	for _, id := range slices.Sorted(maps.Keys(s.rooms)) {
		if room := s.rooms[id]; !reached[id] {
			s.Note(warning(diag.CodeUnused, room.Text("file"), room.Line(), `add an exit with to = "`+id+`" to a room that the hero can reach`,
				"nothing leads to room %q", id))
		}
	}
}
