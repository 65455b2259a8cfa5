// Package filing collects a game's declarations and files each under its key. A large game has
// thousands, and all are filed again at each edit, which is why this part of loading is not Lua.
package filing

import (
	"strings"
	"unicode"
	"unicode/utf8"

	lua "github.com/yuin/gopher-lua"

	"tallow/core/diag"
	"tallow/core/world"
	"tallow/luabind/internal/bind"
	"tallow/luabind/internal/host"
	"tallow/luabind/internal/sandbox"
)

const (
	longestID = 100
	// The costs, in steps of a script's budget.
	declaringCost, filingCost, entryCost = 400, 100, 10
)

type clerk struct {
	*host.Host
	drawers map[string]*drawer
}

// A drawer is where the records of one kind go.
type drawer struct {
	// name is that of records in the registry. Several kinds may share it.
	name    string
	records *lua.LTable
	fields  host.Fields
}

// Bind gives the library the calls that declare and file.
func Bind(h *host.Host) {
	c := &clerk{h, map[string]*drawer{}}
	bind.Functions{
		"declaration": c.declaration, "file_all": c.fileAll, "adopt_members": c.adoptMembers,
		"file": func(L *lua.LState) int {
			r := host.AsRecord(L.CheckTable(1))
			return bind.Push(L, lua.LBool(c.file(r, r.Text("kind"))))
		},
		"listed": func(L *lua.LState) int {
			records := L.CreateTable(4, 0)
			c.eachListed(L, host.AsRecord(L.CheckTable(1)), L.CheckTable(2), 0, func(r host.Record) { records.Append(r.LTable) })
			return bind.Push(L, records)
		},
	}.AddTo(h.VM, h.Engine)
}

// declaration returns the function behind `kind "id" { }`.
func (c *clerk) declaration(L *lua.LState) int {
	kind, all, ofKind := L.CheckString(1), L.CheckTable(2), L.CheckTable(3)
	return bind.Push(L, L.NewFunction(func(L *lua.LState) int {
		c.MustLoad(L, kind)
		id, named := L.Get(1).(lua.LString)
		if !named {
			bind.Fail(L, "", `%s expects an id first, as in %[1]s "id" { }, but got %s`, kind, sandbox.Describe(L.Get(1)))
		}
		sandbox.Charge(L, declaringCost)
		file, line := sandbox.Where(L)
		r := c.NewRecord(kind, string(id), L.CreateTable(0, 0), file, line)
		all.Append(r.LTable)
		ofKind.Append(r.LTable)
		return bind.Push(L, L.NewFunction(func(L *lua.LState) int {
			c.MustLoad(L, kind)
			if L.Get(1).Type() != lua.LTTable {
				bind.Fail(L, "", "%s %q expects a table of fields, but got %s", kind, id, sandbox.Describe(L.Get(1)))
			}
			r.RawSetString("spec", L.Get(1))
			return bind.Push(L, r.RawGetString("handle"))
		}))
	}))
}

func (c *clerk) drawerOf(kind string) *drawer {
	d := c.drawers[kind]
	if d == nil {
		d = &drawer{name: host.AsRecord(c.Registered("tables")).Text(kind), fields: c.FieldsOf(kind)}
		d.records, _ = c.Registered(d.name).(*lua.LTable)
		c.drawers[kind] = d
	}
	return d
}

// fileAll checks the fields of each record in a list, and files all but verbs, migrations and actors' topics.
// It adds the sound ones to the lists in its second argument, which are by the names of the drawers.
func (c *clerk) fileAll(L *lua.LState) int {
	c.MustLoad(L, "filing")
	sound := L.CheckTable(2)
	for r := range host.Records(L.CheckTable(1)) {
		sandbox.Charge(L, filingCost)
		kind := r.Text("kind")
		d := c.drawerOf(kind)
		c.Note(c.CheckFields(r, "", r.Spec(), d.fields, kind == "room"))
		if d.records == nil || kind == "verb" || kind == "topic" && r.Bool("parent") || !c.file(r, kind) {
			continue
		}
		if list, wanted := sound.RawGetString(d.name).(*lua.LTable); wanted {
			list.Append(r.LTable)
		}
	}
	return 0
}

// file reports whether the record could be put under its key. If not, it notes why.
func (c *clerk) file(r host.Record, kind string) bool {
	d, key := c.drawerOf(kind), r.Text("key")
	wrong := misplaced(r, kind, d)
	if earlier := host.AsRecord(d.records.RawGetString(key)); wrong == nil && earlier.Exists() {
		wrong = clash(earlier)
	}
	if wrong != nil {
		c.Note(c.Blame(r, "", wrong))
		return false
	}
	d.records.RawSetString(key, r.LTable)
	return true
}

// clash returns the mistake of taking a record's key, or nil if that replaces one of the library's screens.
func clash(earlier host.Record) *diag.Diagnostic {
	switch kind, file := earlier.Text("kind"), earlier.Text("file"); {
	case !host.IsLibraryOrReplacement(file):
		return diag.At("", 0, "duplicate id; the first is the %s at %s:%d", kind, file, earlier.Line()).WithCode(diag.CodeDuplicate)
	case kind != "screen":
		return diag.At("", 0, "duplicate id; the library has that %s", kind).WithCode(diag.CodeDuplicate)
	}
	return nil
}

func misplaced(r host.Record, kind string, d *drawer) *diag.Diagnostic {
	switch id := r.Text("id"); {
	case !isID(id):
		return diag.At("", 0, "an id has 1 to %d characters, with no dot", longestID).WithHint("put what the player sees in name")
	case isScenery(kind) && !r.Bool("room"):
		return diag.At("", 0, "it is in no room").WithHint("list it inside a room's braces").WithCode(diag.CodeUnattached)
	case kind == "topic" && !r.Bool("parent"):
		return diag.At("", 0, "it belongs to no actor").WithHint("list it in an actor's topics = { }").WithCode(diag.CodeUnattached)
	case id == world.HeroID && d.name == "objects":
		return diag.At("", 0, `"hero" is the hero's own id`).WithHint("choose another id").WithCode(diag.CodeDuplicate)
	}
	return nil
}

// isScenery tells the kinds whose ids need be unique only in their room.
func isScenery(kind string) bool { return kind == "thing" || kind == "exit" }

func isID(id string) bool {
	odd := strings.ContainsFunc(id, func(r rune) bool { return r == '.' || unicode.IsControl(r) })
	return !odd && id != "" && id[0] != '/' && id == strings.TrimSpace(id) && utf8.RuneCountInString(id) <= longestID
}
