package luabind

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	lua "github.com/yuin/gopher-lua"

	"tallow/core/diag"
	"tallow/core/scene"
	"tallow/core/story"
	"tallow/luabind/internal/peek"
	"tallow/luabind/internal/sandbox"
)

// declared is what loading gathers beside the stage.
type declared struct {
	problems        diag.List
	noted           map[diag.Diagnostic]bool
	handleMetatable *lua.LTable
	markers         map[string]map[string]marker
}

// A record is the library's table for one declaration: see tallow.Record.
type record struct{ *lua.LTable }

func (r record) text(field string) string { return lua.LVAsString(r.RawGetString(field)) }

func (r record) spec() *lua.LTable {
	spec, _ := r.RawGetString("spec").(*lua.LTable)
	return spec
}

func (r record) field(name string) lua.LValue { return r.spec().RawGetString(name) }

func (r record) line() int { return int(lua.LVAsNumber(r.RawGetString("line"))) }

// mistake returns a diagnostic at one of a declaration's fields.
func (g *Game) mistake(r record, field, format string, args ...any) *diag.Diagnostic {
	subject := r.text("kind")
	if subject != "game" && subject != "migration" {
		subject = fmt.Sprintf("%s %q", subject, r.text("id"))
	}
	return g.atField(r.text("file"), r.line(), field, subject+": "+fmt.Sprintf(format, args...))
}

func (g *Game) atField(file string, line int, field, message string) *diag.Diagnostic {
	if s := g.scripts[file]; s.chunk != nil && field != "" {
		line = s.chunk.FieldLine(line, field)
	}
	return &diag.Diagnostic{File: file, Line: line, Message: message, Source: g.vm.SourceLine(file, line)}
}

// bindEngine gives the library its means of reporting mistakes and of keeping its records private.
func (g *Game) bindEngine() {
	g.handleMetatable = g.vm.State().CreateTable(0, 4)
	g.engine.RawSetString("ticks_per_second", lua.LNumber(scene.TicksPerSecond))
	guard := func(must func(*lua.LState, string)) lua.LGFunction {
		return func(L *lua.LState) int {
			must(L, L.CheckString(1))
			return 0
		}
	}
	functions{
		"loading": guard(g.mustLoad),
		"playing": guard(g.mustPlay),
		"acting":  guard(g.mustAct),
		"where": func(L *lua.LState) int {
			file, line := sandbox.Where(L)
			return push(L, lua.LString(file), lua.LNumber(line))
		},
		"is_library": func(L *lua.LState) int {
			file := L.CheckString(1)
			return push(L, lua.LBool(g.isLibrary(file) || strings.HasPrefix(file, libraryFolder)))
		},
		"problem": func(L *lua.LState) int {
			g.note(g.atField(L.CheckString(1), L.CheckInt(2), L.OptString(3, ""), L.CheckString(4)).WithHint(L.OptString(5, "")))
			return 0
		},
		"fail": func(L *lua.LState) int {
			sandbox.Raise(L, g.atField(L.OptString(3, ""), L.OptInt(4, 0), L.OptString(5, ""), L.CheckString(1)).WithHint(L.OptString(2, "")))
			return 0
		},
		"suggest": func(L *lua.LState) int {
			return push(L, optional(diag.Suggest(L.CheckString(1), stringsOf(L.Get(2)))))
		},
		"nearest": func(L *lua.LState) int {
			return push(L, optional(diag.Nearest(L.CheckString(1), stringsOf(L.Get(2)))))
		},
		"fold":        func(L *lua.LState) int { return push(L, lua.LString(story.Fold(L.CheckString(1)))) },
		"cover":       g.noteHandler,
		"is_id":       isID,
		"conforms":    conforms,
		"declaration": g.declaration,
		"adopt":       adopt,
		"new_record": func(L *lua.LState) int {
			return push(L, g.newRecord(L, L.Get(1), L.Get(2), L.Get(3), L.Get(4), L.Get(5)).LTable)
		},
		"record":           recordOf,
		"handle_metatable": g.setHandleMetatable,
		"read":             g.readFromLua,
		"scope":            func(L *lua.LState) int { return push(L, optional(g.scope)) },
		"rescope": func(L *lua.LState) int {
			outer := g.scope
			g.scope = lua.LVAsString(L.Get(1))
			return push(L, optional(outer))
		},
	}.addTo(g.vm, g.engine)
}

const longestID = 100

func isID(L *lua.LState) int {
	id := L.CheckString(1)
	odd := strings.ContainsFunc(id, func(r rune) bool { return r == '.' || unicode.IsControl(r) })
	return push(L, lua.LBool(!odd && id != "" && id[0] != '/' && id == strings.TrimSpace(id) && utf8.RuneCountInString(id) <= longestID))
}

// conforms spares the library its slow look at each field of thousands of sound declarations.
func conforms(L *lua.LState) int {
	fields := L.CheckTable(2)
	for name, value := range fieldsOf(L.Get(1)) {
		if name.Type() == lua.LTNumber && L.ToBool(3) {
			continue
		}
		types, known := fields.RawGet(name).(*lua.LTable)
		if !known || types.RawGetString(value.Type().String()) != lua.LTrue {
			return push(L, lua.LFalse)
		}
	}
	return push(L, lua.LTrue)
}

// newRecord makes a record, with the opaque handle that scripts are given for it.
func (g *Game) newRecord(L *lua.LState, kind, id, spec, file, line lua.LValue) record {
	r := record{L.CreateTable(0, 8)}
	fields := peek.Inside(r.LTable).Strdict // no script loops over a record, and keeping its keys in order costs most
	fields["kind"], fields["id"], fields["key"], fields["spec"] = kind, id, id, spec
	fields["file"], fields["line"], fields["room"] = file, line, lua.LFalse
	fields["handle"] = &lua.LUserData{Value: r, Metatable: g.handleMetatable}
	return r
}

// set changes one of the fields that every record has.
func (r record) set(field string, value lua.LValue) { peek.Inside(r.LTable).Strdict[field] = value }

// declaration returns the function behind `kind "id" { }`. A large game calls it thousands of times in each reload.
func (g *Game) declaration(L *lua.LState) int {
	kind, declared := L.Get(1), L.CheckTable(2)
	name := kind.String()
	return push(L, L.NewFunction(func(L *lua.LState) int {
		g.mustLoad(L, name)
		id, named := L.Get(1).(lua.LString)
		if !named {
			fail(L, "", `%s expects an id first, as in %[1]s "id" { }, but got %s`, name, sandbox.Describe(L.Get(1)))
		}
		sandbox.Charge(L, 400)
		file, line := sandbox.Where(L)
		r := g.newRecord(L, kind, L.Get(1), L.CreateTable(0, 0), lua.LString(file), lua.LNumber(line))
		declared.Append(r.LTable)
		return push(L, L.NewFunction(func(L *lua.LState) int {
			g.mustLoad(L, name)
			if L.Get(1).Type() != lua.LTTable {
				fail(L, "", "%s %q expects a table of fields, but got %s", name, id, sandbox.Describe(L.Get(1)))
			}
			r.set("spec", L.Get(1))
			return push(L, r.RawGetString("handle"))
		}))
	}))
}

// adopt gives a record its room and, if that is local to the room, its key.
func adopt(L *lua.LState) int {
	r := record{L.CheckTable(1)}
	r.set("room", L.Get(2))
	if L.ToBool(3) {
		r.set("key", lua.LString(L.CheckString(2)+"."+r.text("id")))
	}
	return 0
}

func recordOf(L *lua.LState) int {
	if handle, ok := L.Get(1).(*lua.LUserData); ok {
		if r, ok := handle.Value.(record); ok {
			return push(L, r.LTable)
		}
	}
	return push(L, lua.LNil)
}

func (g *Game) setHandleMetatable(L *lua.LState) int {
	for key, value := range fieldsOf(L.CheckTable(1)) {
		g.handleMetatable.RawSet(key, value)
	}
	return 0
}

func (g *Game) readFromLua(L *lua.LState) int {
	results, err := g.query(L.CheckString(1), lua.LVAsString(L.Get(2)), L.Get(3), arguments(L, 4)...)
	raiseIf(L, err)
	return push(L, results...)
}

func arguments(L *lua.LState, first int) []lua.LValue {
	var args []lua.LValue
	for i := first; i <= L.GetTop(); i++ {
		args = append(args, L.Get(i))
	}
	return args
}
