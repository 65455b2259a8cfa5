package filing

import (
	lua "github.com/yuin/gopher-lua"

	"tallow/luabind/internal/bind"
	"tallow/luabind/internal/host"
	"tallow/luabind/internal/peek"
	"tallow/luabind/internal/sandbox"
)

// eachListed visits the record of each entry of a list, and of lists within it.
func (c *clerk) eachListed(L *lua.LState, owner host.Record, entries *lua.LTable, depth int, visit func(host.Record)) {
	const deepest = 8
	sandbox.Charge(L, entryCost*(1+len(peek.Inside(entries).Array)))
	for i, entry := range peek.Inside(entries).Array {
		inner, isTable := entry.(*lua.LTable)
		switch record := host.HandleOf(entry); {
		case lua.LVIsFalse(entry):
		case record.Exists():
			visit(record)
		case isTable && inner.Len() > 0 && depth < deepest:
			c.eachListed(L, owner, inner, depth+1, visit)
		case entry.Type() == lua.LTFunction:
			c.Note(c.Mistake(owner, "", "entry %d has no fields", i+1).WithHint(`write it as thing "id" { ... }`))
		default:
			c.Note(c.Mistake(owner, "", "entry %d is %s, not a declaration", i+1, host.Describe(entry)))
		}
	}
}

// adoptMembers gives a room's id to all that it lists, and adds the names of its fields to the set that is the second argument.
func (c *clerk) adoptMembers(L *lua.LState) int {
	c.MustLoad(L, "filing")
	room, fields := host.AsRecord(L.CheckTable(1)), L.CheckTable(2)
	id, members := room.RawGetString("id"), L.CreateTable(room.Spec().Len(), 0)
	room.RawSetString("room", id)
	room.RawSetString("members", members)
	for field := range bind.Fields(room.Spec()) {
		if field.Type() != lua.LTNumber {
			fields.RawSet(field, lua.LTrue)
		}
	}
	c.eachListed(L, room, room.Spec(), 0, func(member host.Record) {
		switch kind := member.Text("kind"); {
		case kind != "timer" && c.drawerOf(kind).name != "objects":
			c.Note(c.Mistake(member, "", "a %s cannot stand in a room", kind))
		case member.Bool("room"):
			c.Note(c.Mistake(member, "", `it is listed in room "%s" and again in "%s"`, member.Text("room"), id))
		default:
			if member.RawSetString("room", id); isScenery(kind) {
				member.RawSetString("key", lua.LString(id.String()+"."+member.Text("id")))
			}
			if kind != "timer" {
				members.Append(member.LTable)
			}
		}
	})
	return 0
}
