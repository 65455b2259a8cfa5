package check

import (
	"slices"

	lua "github.com/yuin/gopher-lua"

	"tallow/core/diag"
	"tallow/core/world"
	"tallow/luabind/internal/analysis"
	"tallow/luabind/internal/bind"
	"tallow/luabind/internal/host"
	"tallow/luabind/internal/sandbox"
)

// An inspection is one reading of a game's scripts. It is the analysis.Host that knows the public API.
type inspection struct {
	*Checker
	code *analysis.Reader
	// names are those of the API's functions and collections: "gain", "camera.pan", ":say", "items".
	names map[lua.LValue]string
	rooms map[string]host.Record

	// owner and field are those of the handler being read; owner is none in other code.
	owner host.Record
	field string
	// here is the hero's room as far as the handler has been read, or "" if it is not certain.
	here string
	// travellers are the things and exits that may be moved to another room. What one reading
	// finds of them the next takes as known.
	travellers, knownTravellers travellers

	findings                     []finding
	texts                        []text
	untranslatable               []*diag.Diagnostic
	handlers                     []field
	stateRead, entered           map[string]bool
	allStateRead, anyRoomEntered bool
}

// travellers is a set of objects, by key; with "" it has them all.
type travellers map[string]bool

// A finding is a mistake; name, if not "", is what was not found.
type finding struct {
	*diag.Diagnostic
	name string
}

// A field is one that a declaration has been given. Each handler of a table of them is one, such as "with.key".
type field struct {
	owner host.Record
	name  string
	shape host.Shape
	value lua.LValue
}

func (f field) spread(v analysis.Value) analysis.Value { return spread(f.shape, v) }

// spread returns the values that have the shape's role: v, or what is inside it.
func spread(shape host.Shape, v analysis.Value) analysis.Value {
	switch shape.Text("each") {
	case "entry":
		return v.Items()
	case "either":
		v.Options = append(slices.Clone(v.Options), v.EveryItem().Options...)
	case "value":
		inside := analysis.Value{Joined: v.Joined}
		for _, o := range v.Options {
			if _, _, alone := host.Words(o.Lua); alone || o.Table != nil && slices.Contains(o.Table.Names, "context") {
				inside.Options = append(inside.Options, o)
			} else if o.Table != nil { // a list that a function gives
				inside.Options = append(inside.Options, analysis.Value{Options: []analysis.Option{o}}.Items().Options...)
			} else {
				inside.Options = appendLeaves(inside.Options, o.Lua, 0)
			}
		}
		return inside
	}
	return v
}

func appendLeaves(leaves []analysis.Option, v lua.LValue, depth int) []analysis.Option {
	const deepest = 2
	_, _, isWords := host.Words(v)
	if _, isTable := v.(*lua.LTable); isWords || !isTable && depth > 0 {
		return append(leaves, analysis.Option{Lua: v})
	}
	for _, inner := range bind.Fields(v) {
		if depth < deepest {
			leaves = appendLeaves(leaves, inner, depth+1)
		}
	}
	return leaves
}

func placeOf(r host.Record) analysis.Place {
	return analysis.Place{File: r.Text("file"), Line: r.Line()}
}

// library returns one of the fields of the module tallow.inspection, or nil.
func (g *Checker) library(name string) lua.LValue {
	return g.VM.Field(g.Hooks.RawGetString("inspection"), lua.LString(name))
}

// ask calls a function of tallow.inspection, and returns three results. If it fails, they are nil.
func (g *Checker) ask(name string, args ...lua.LValue) (results [3]lua.LValue) {
	returned, _ := g.VM.Call(g.library(name), args...) // what cannot be told is no mistake
	copy(results[:], append(returned, lua.LNil, lua.LNil, lua.LNil))
	return results
}

func (g *Checker) newInspection(globals *lua.LTable, chunks []*sandbox.Chunk) *inspection {
	s := &inspection{
		Checker: g, names: map[lua.LValue]string{}, stateRead: map[string]bool{}, entered: map[string]bool{},
		rooms: map[string]host.Record{}, travellers: travellers{},
	}
	for id, room := range bind.Fields(g.Registered("rooms")) {
		s.rooms[id.String()] = host.AsRecord(room)
	}
	s.code = analysis.New(g.VM, globals, chunks, s)
	for name, v := range bind.Fields(g.API) {
		if v != g.API && !lua.LVCanConvToString(v) {
			s.names[v] = name.String()
			for inner, fn := range bind.Fields(v) {
				if fn.Type() == lua.LTFunction {
					s.names[fn] = name.String() + "." + inner.String()
				}
			}
		}
	}
	s.names[g.LibraryGlobals.RawGetString("require")] = "require"
	if mark := g.library("mark"); mark != nil {
		s.names[mark], s.names[g.library("spoken")] = "tr", "say" // to a reader they are the same
	}
	return s
}

// inspect reads the game's own scripts. If some did not load, their handlers are guessed from the text.
func (g *Checker) inspect(incomplete bool) *inspection {
	s := g.read(incomplete, nil)
	if len(s.travellers) > 0 {
		return g.read(incomplete, s.travellers)
	}
	return s
}

func (g *Checker) read(incomplete bool, known travellers) *inspection {
	chunks := g.Chunks()
	s := g.newInspection(g.Globals, chunks)
	s.knownTravellers = known
	declared := slices.AppendSeq([]host.Record{host.AsRecord(g.Registered("game"))}, host.Records(g.Registered("declared")))
	if hero := s.hero(); !slices.Contains(declared, hero) {
		declared = slices.Insert(declared, 1, hero)
	}
	declared = slices.DeleteFunc(append(declared, g.assets.OwnSounds()...), func(r host.Record) bool {
		return !r.Exists() || host.IsLibrary(r.Text("file")) || r.Text("kind") == "migration"
	})
	owners := map[lua.LValue]int{}
	for _, r := range declared {
		for _, f := range s.fieldsOf(r) {
			owners[f.value]++
		}
	}
	for _, r := range declared {
		s.owner, s.field = r, "name"
		s.readImpliedName(r)
		for _, f := range s.fieldsOf(r) {
			s.readField(f, owners[f.value] > 1)
		}
	}
	s.owner, s.field, s.here = host.Record{}, "", ""
	if incomplete {
		s.code.IsHandler = s.runsInPlay
	}
	for _, chunk := range chunks {
		s.code.File(chunk)
	}
	return s
}

// runsInPlay tells whether some kind of declaration takes a handler or a function of state by that name.
func (s *inspection) runsInPlay(name string) bool {
	for _, fields := range bind.Fields(s.Hooks.RawGetString("schema")) {
		if shape := host.AsShape(s.VM.Field(fields, lua.LString(name))); shape.Exists() && (shape.Role() == "handler" || shape.Bool("derived")) {
			return true
		}
	}
	return false
}

func (s *inspection) schemaOf(r host.Record) host.Fields {
	if r.Text("key") == world.HeroID && r == s.hero() {
		return s.FieldsOf("hero")
	}
	return s.FieldsOf(r.Text("kind"))
}

func (s *inspection) fieldsOf(r host.Record) []field {
	var fields []field
	schema := s.schemaOf(r)
	for key, v := range bind.Fields(r.Spec()) {
		shape := host.AsShape(schema.RawGet(key))
		_, _, isWords := host.Words(v)
		switch {
		case !shape.Exists():
		case shape.Role() == "handler" && v.Type() == lua.LTTable && !s.isVary(v) && !isWords:
			for inner, v := range bind.Fields(v) {
				fields = append(fields, field{r, key.String() + "." + inner.String(), shape, v})
			}
		default:
			fields = append(fields, field{r, key.String(), shape, v})
		}
	}
	return fields
}

// readField reads a field's code, and notes its texts. shared says that other fields have the same value.
func (s *inspection) readField(f field, shared bool) {
	s.field, s.here = f.name, ""
	role, v := f.shape.Role(), analysis.Known(f.value)
	if role == "handler" {
		if s.handlers = append(s.handlers, f); !shared {
			s.here = s.roomOfHandler(f.owner)
		}
	}
	fn, isFunction := f.value.(*lua.LFunction)
	switch {
	case isFunction && f.shape.Bool("derived"):
		v = s.code.Handler(fn, s.subject(f))
		if role == "room" && s.ensemble() { // a schedule may leave someone there to be played
			s.enter(v)
		}
		s.checkNames(analysis.Site{Place: placeOf(f.owner)}, f.owner.String(), f.shape, f.spread(v), "")
		if role == "text" {
			s.mustBeKnown(v, analysis.Place{File: fn.Proto.SourceName, Line: fn.Proto.LineDefined})
		}
	case isFunction && (role != "" || f.shape.Bool("each")):
		if given := s.code.Handler(fn, s.subject(f)); f.shape.Bool("verbatim") {
			s.mustBeTranslated(given, analysis.Place{File: fn.Proto.SourceName, Line: fn.Proto.LineDefined})
		}
		return
	case role == "callback":
		for _, o := range f.spread(v).Options {
			if fn, ok := o.Lua.(*lua.LFunction); ok {
				s.code.Handler(fn)
			}
		}
	}
	if s.isVary(v.Only()) {
		v = v.Items()
	}
	if role == "text" || role == "handler" {
		s.collect(f.spread(v), placeOf(f.owner), s.textIn(f.shape, actorOf(f.owner)))
	}
}

// roomOfHandler returns the room in which the hero is when one of r's handlers starts, or "" if it may be any.
func (s *inspection) roomOfHandler(r host.Record) string {
	kind := r.Text("kind")
	if kind == "room" || (kind == "thing" || kind == "exit") && !s.knownTravellers[""] && !s.knownTravellers[r.Text("key")] {
		return r.Text("room")
	}
	return ""
}

// subject returns what the function in a field is given.
func (s *inspection) subject(f field) analysis.Value {
	switch kind := f.owner.Text("kind"); {
	case kind == "game", kind == "verb", kind == "screen", kind == "room" && f.shape.Bool("verb"):
		return analysis.Value{}
	case kind == "topic" && f.shape.Role() == "text":
		return analysis.Value{}
	}
	return analysis.Known(actorOf(f.owner).RawGetString("handle"))
}

// actorOf returns a topic's actor, and any other record as it is.
func actorOf(r host.Record) host.Record {
	for depth := 0; depth < 100 && host.AsRecord(r.RawGetString("parent")).Exists(); depth++ {
		r = host.AsRecord(r.RawGetString("parent"))
	}
	return r
}

// Report is part of analysis.Host.
func (s *inspection) Report(d *diag.Diagnostic, name string) {
	if name != "" && d.Code == "" {
		d = d.Missing(name)
	}
	s.findings = append(s.findings, finding{d, name})
}

// Escape is part of analysis.Host.
func (s *inspection) Escape(v lua.LValue) {
	s.allStateRead = s.allStateRead || s.names[v] == "state"
	if call := s.signature(s.names[v]); call.Exists() && call.Bool("moves") {
		s.anyRoomEntered = true
		s.travellers[""] = s.travellers[""] || call.Text("moves") == "self"
	}
}

// eachName calls check with each string that v is meant to be, and reports the mistake that it returns.
func (s *inspection) eachName(site analysis.Place, v analysis.Value, check func(name string) *diag.Diagnostic) {
	for _, o := range v.Options {
		if name, ok := o.Text(); ok && !o.Loose {
			if d := check(name); d != nil {
				s.reportAt(s.written(o, site), d, name)
			}
		}
	}
}

// written returns where an option stands in the text, given a place near its use.
func (s *inspection) written(o analysis.Option, near analysis.Place) analysis.Place {
	if o.At.File != "" {
		return o.At
	}
	if text, ok := o.Text(); ok {
		if s.owner.Exists() {
			near = placeOf(s.owner)
			near.Line = s.AtField(near.File, near.Line, s.field, "").Line
		}
		return s.code.Written(text, near)
	}
	return near
}

func (s *inspection) reportAt(at analysis.Place, d *diag.Diagnostic, name string) {
	d.File, d.Line = at.File, at.Line
	s.code.Grade(d)
	s.Report(d, name)
}
