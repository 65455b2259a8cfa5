package host

import (
	"strings"

	lua "github.com/yuin/gopher-lua"

	"tallow/luabind/internal/bind"
)

// A game written before some name came into the API may use that name for something of its own,
// and must go on working.

// Setting returns one of a declaration's fields that yields: nil if a verb of the game's has its name.
func (h *Host) Setting(r Record, name string) lua.LValue {
	v := r.Field(name)
	if v != lua.LNil && h.VM.Field(h.Registered("verbs"), lua.LString(name)) != nil {
		return lua.LNil
	}
	return v
}

// YieldGlobals hides each call that yields and whose name the game assigns to, until restore is
// called. `inventory = inventory or {}` then finds nothing there.
func (h *Host) YieldGlobals() (restore func()) {
	hidden := map[string]lua.LValue{}
	for key, call := range bind.Fields(h.Loaded[LibraryFolder+"calls.lua"]) {
		name, _, _ := strings.Cut(key.String(), ".") // a table of calls yields whole
		if AsRecord(call).Bool("yields") && h.assigns(name) {
			hidden[name] = h.API.RawGetString(name)
			h.API.RawSetString(name, lua.LNil)
		}
	}
	return func() {
		for name, call := range hidden {
			h.API.RawSetString(name, call)
		}
	}
}

func (h *Host) assigns(name string) bool {
	for _, script := range h.Scripts {
		if script.Chunk != nil && script.Chunk.Assigns(name) {
			return true
		}
	}
	return false
}
