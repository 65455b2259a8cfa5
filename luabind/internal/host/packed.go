package host

// A table with named fields takes gopher-lua a kilobyte and a dozen allocations, and Lua never looks at
// most of a large game's records. So a record starts packed, with its fields in its list, and gets them
// by name when Lua first reads one in play. Go reads and writes either form, through Record.

import (
	"slices"

	lua "github.com/yuin/gopher-lua"

	"tallow/luabind/internal/bind"
	"tallow/luabind/internal/peek"
	"tallow/luabind/internal/sandbox"
)

// packedFields are in the order of a packed record's list.
var packedFields = [...]string{"spec", "kind", "id", "key", "room", "handle", "file", "line"}

// packed is the metatable of such records. It never changes, so all VMs share it.
var packed = &lua.LTable{Metatable: lua.LNil}

func init() { packed.RawSetString("__index", &lua.LFunction{IsG: true, GFunction: unpack}) }

func unpack(L *lua.LState) int {
	table := L.CheckTable(1)
	if sandbox.Loading(L) { // which reads few fields, and seldom twice
		return bind.Push(L, Record{table}.RawGetString(lua.LVAsString(L.Get(2))))
	}
	for i, name := range packedFields {
		if table.RawGetString(name) == lua.LNil {
			table.RawSetString(name, table.RawGetInt(i+1))
		}
	}
	table.Metatable = lua.LNil
	return bind.Push(L, table.RawGet(L.Get(2)))
}

// NewRecord makes a record, with the opaque handle that scripts are given for it.
func (h *Host) NewRecord(kind, id string, spec lua.LValue, file string, line int) Record {
	r, name := Record{h.VM.State().CreateTable(len(packedFields), len(packedFields))}, lua.LValue(lua.LString(id))
	handle := &lua.LUserData{Value: r, Metatable: h.HandleMetatable}
	for _, v := range [len(packedFields)]lua.LValue{spec, h.shared(kind), name, name, lua.LFalse, handle, h.shared(file), lua.LNumber(line)} {
		r.Append(v)
	}
	r.Metatable = packed
	return r
}

// shared returns one value for all the records that have a text, which then stays in the processor's cache.
func (h *Host) shared(text string) lua.LValue {
	v := h.texts[text]
	if v == nil {
		v = lua.LString(text)
		h.texts[text] = v
	}
	return v
}

// slot returns the place of a field in a packed record's list, or 0 if it is kept by name.
func (r Record) slot(name string) int {
	if r.Metatable != packed || peek.Field(r.LTable, name) != lua.LNil {
		return 0
	}
	return slices.Index(packedFields[:], name) + 1
}

// RawGetString returns one of the record's own values.
func (r Record) RawGetString(name string) lua.LValue {
	if slot := r.slot(name); slot > 0 {
		return r.RawGetInt(slot)
	}
	return r.LTable.RawGetString(name)
}

// RawSetString changes one of the record's own values.
func (r Record) RawSetString(name string, v lua.LValue) {
	if slot := r.slot(name); slot > 0 {
		r.RawSetInt(slot, v)
	} else {
		r.LTable.RawSetString(name, v)
	}
}
