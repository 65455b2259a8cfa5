package luabind

import (
	"fmt"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"tallow/core/diag"
	"tallow/luabind/internal/analysis"
	"tallow/luabind/internal/sandbox"
)

// A survey is what can be learnt of a loaded game without playing it. It is the analysis.Host that
// knows the public API.
type survey struct {
	*Game
	code *analysis.Reader
	// names are those of the API's functions and collections: "gain", "camera.pan", "items".
	names                           map[lua.LValue]string
	rooms, objects, timers, screens map[string]record

	// owner and field are those of the handler being read; owner is empty in other code.
	owner record
	field string
	// here is the hero's room as far as the handler has been read, or "" if it is not certain.
	here string

	findings                     []finding
	texts                        []text
	joined                       []analysis.Place
	handlers                     []handler
	stateRead, entered           map[string]bool
	allStateRead, anyRoomEntered bool
}

// A finding is a mistake; name, if not "", is what was not found.
type finding struct {
	*diag.Diagnostic
	name string
}

// A handler is a field of a declaration that runs as an action.
type handler struct {
	owner record
	field string
	value lua.LValue
}

func asRecord(v lua.LValue) record {
	if handle, ok := v.(*lua.LUserData); ok {
		r, _ := handle.Value.(record)
		return r
	}
	table, _ := v.(*lua.LTable)
	return record{table}
}

func (r record) exists() bool { return r.LTable != nil }

func (r record) place() analysis.Place { return analysis.Place{File: r.text("file"), Line: r.line()} }

func (r record) String() string {
	if r.text("kind") == "game" {
		return "game"
	}
	return fmt.Sprintf("%s %q", r.text("kind"), r.text("id"))
}

func (g *Game) registered(name string) lua.LValue {
	return g.vm.Field(g.hooks.RawGetString("registry"), lua.LString(name))
}

func (g *Game) records(name string) map[string]record {
	records := map[string]record{}
	for key, r := range fieldsOf(g.registered(name)) {
		records[key.String()] = asRecord(r)
	}
	return records
}

func (g *Game) newSurvey(globals *lua.LTable, chunks []*sandbox.Chunk) *survey {
	s := &survey{
		Game: g, names: map[lua.LValue]string{}, stateRead: map[string]bool{}, entered: map[string]bool{},
		rooms: g.records("rooms"), objects: g.records("objects"), timers: g.records("timers"), screens: g.records("screens"),
	}
	s.code = analysis.New(g.vm, globals, chunks, s)
	for name, v := range fieldsOf(g.api) {
		if v != g.api && !lua.LVCanConvToString(v) {
			s.names[v] = name.String()
			for inner, fn := range fieldsOf(v) {
				if fn.Type() == lua.LTFunction {
					s.names[fn] = name.String() + "." + inner.String()
				}
			}
		}
	}
	s.names[g.libraryGlobals.RawGetString("require")] = "require"
	if mark := g.vm.Field(g.loaded[libraryFolder+"text.lua"], lua.LString("mark")); mark != nil {
		s.names[mark] = "mark"
	}
	return s
}

// survey reads the game's own scripts. If some did not load, their handlers are guessed from the text.
func (g *Game) survey(incomplete bool) *survey {
	var chunks []*sandbox.Chunk
	for _, name := range g.scriptNames() {
		if chunk := g.scripts[name].chunk; chunk != nil {
			chunks = append(chunks, chunk)
		}
	}
	s := g.newSurvey(g.globals, chunks)
	declared := []record{asRecord(g.registered("game")), asRecord(g.registered("hero"))}
	for r := range listOf(g.registered("declared")) {
		declared = append(declared, asRecord(r))
	}
	declared = slices.DeleteFunc(declared, func(r record) bool { return !r.exists() || g.isLibrary(r.text("file")) })
	owners := map[lua.LValue]int{}
	for _, r := range declared {
		for _, v := range s.fieldsWithCode(r) {
			owners[v.value]++
		}
	}
	for _, r := range declared {
		s.readDeclaration(r, owners)
	}
	s.owner, s.field, s.here = record{}, "", ""
	s.readAssets()
	if incomplete {
		s.code.IsHandler = func(field string) bool { return s.isAction(field) || slices.Contains(derivedFields, field) }
	}
	for _, chunk := range chunks {
		s.code.File(chunk)
	}
	return s
}

var derivedFields = []string{"name", "sprite", "solid", "shown", "opaque", "light", "follow", "when", "fog", "music"}

// isAction tells the fields that hold a handler.
func (s *survey) isAction(field string) bool {
	return slices.Contains([]string{"with", "reply", "refuse", "run"}, field) || strings.HasPrefix(field, "on_") ||
		s.vm.Field(s.registered("verbs"), lua.LString(field)) != nil
}

// fieldsWithCode lists a declaration's fields, with each handler of a `with` table as "with.ID".
func (s *survey) fieldsWithCode(r record) []handler {
	var fields []handler
	for key, v := range fieldsOf(r.spec()) {
		name, named := key.(lua.LString)
		table, isTable := v.(*lua.LTable)
		switch {
		case !named || name == "data" || r.text("kind") == "migration":
		case name == "with" && isTable && table.Metatable == lua.LNil:
			for item, v := range fieldsOf(table) {
				fields = append(fields, handler{r, "with." + item.String(), v})
			}
		default:
			fields = append(fields, handler{r, string(name), v})
		}
	}
	return fields
}

// readDeclaration reads each field of r. owners counts the fields that share each function.
func (s *survey) readDeclaration(r record, owners map[lua.LValue]int) {
	s.owner, s.field = r, "name"
	s.readImpliedName(r)
	for _, h := range s.fieldsWithCode(r) {
		field, _, _ := strings.Cut(h.field, ".")
		s.field, s.here = h.field, ""
		if s.isAction(field) && r.text("kind") != "screen" {
			s.handlers = append(s.handlers, h)
			if slices.Contains([]string{"room", "thing", "exit"}, r.text("kind")) && owners[h.value] == 1 {
				s.here = r.text("room")
			}
		}
		v := analysis.Known(h.value)
		if fn, ok := h.value.(*lua.LFunction); ok {
			if v = s.code.Handler(fn, s.subject(r, field)); !slices.Contains(derivedFields, field) {
				continue
			}
			s.checkDerived(r, field, v)
		}
		s.readTexts(r, field, v)
	}
	if r.text("kind") == "game" {
		s.readTheme(r.field("theme"))
	}
}

// readTheme reads the functions with which a game draws its own interface.
func (s *survey) readTheme(theme lua.LValue) {
	s.field, s.here = "theme", ""
	for _, v := range fieldsOf(theme) {
		if fn, ok := v.(*lua.LFunction); ok {
			s.code.Handler(fn)
		}
	}
}

// subject returns what a function in one of r's fields is given.
func (s *survey) subject(r record, field string) analysis.Value {
	switch r.text("kind") {
	case "game", "verb", "screen":
		return analysis.Value{}
	case "room":
		if !strings.HasPrefix(field, "on_") {
			return analysis.Value{}
		}
	case "topic":
		r = actorOf(r)
	}
	return analysis.Known(r.RawGetString("handle"))
}

func actorOf(topic record) record {
	for depth := 0; depth < 100 && asRecord(topic.RawGetString("parent")).exists(); depth++ {
		topic = asRecord(topic.RawGetString("parent"))
	}
	return topic
}

// Report is part of analysis.Host.
func (s *survey) Report(d *diag.Diagnostic, name string) {
	s.findings = append(s.findings, finding{d, name})
}

// Escape is part of analysis.Host.
func (s *survey) Escape(v lua.LValue) {
	s.allStateRead = s.allStateRead || s.names[v] == "state"
	s.anyRoomEntered = s.anyRoomEntered || s.names[v] == "go"
}

// eachName calls check with each string that v is meant to be, and reports the mistake that it returns.
func (s *survey) eachName(site analysis.Place, v analysis.Value, check func(name string) *diag.Diagnostic) {
	for _, o := range v.Options {
		if name, ok := o.Text(); ok && !o.Loose {
			if d := check(name); d != nil {
				s.reportAt(s.written(o, site), d, name)
			}
		}
	}
}

// written returns where an option stands in the text, given a place near its use.
func (s *survey) written(o analysis.Option, near analysis.Place) analysis.Place {
	if o.At.File != "" {
		return o.At
	}
	if text, ok := o.Text(); ok {
		if s.owner.exists() {
			near = s.owner.place()
			near.Line = s.atField(near.File, near.Line, s.field, "").Line
		}
		return s.code.Written(text, near)
	}
	return near
}

func (s *survey) reportAt(at analysis.Place, d *diag.Diagnostic, name string) {
	d.File, d.Line = at.File, at.Line
	s.Report(d, name)
}
