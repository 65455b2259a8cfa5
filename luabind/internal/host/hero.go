package host

import (
	"cmp"

	lua "github.com/yuin/gopher-lua"

	"tallow/core/world"
)

// HeroID returns whoever is played now, or with no world the one who is played first.
func (h *Host) HeroID() string {
	if h.World == nil {
		return cmp.Or(h.Stage.FirstHero, world.HeroID)
	}
	return h.World.Hero().ID
}

func (h *Host) hero() Record {
	return AsRecord(h.VM.Field(h.Registered("objects"), lua.LString(h.HeroID())))
}

// FollowHero makes the global hero stand for whoever is played. What scripts kept of it while
// loading does so for ever, and the first hero gets a handle of their own.
func (h *Host) FollowHero() {
	kept := h.API.RawGetString("hero").(*lua.LUserData)
	first := AsRecord(kept)
	first.RawSetString("handle", &lua.LUserData{Value: first, Metatable: h.HandleMetatable})
	kept.Value, h.followsHero = h.hero, true
}

// UpdateHero points the global hero at whoever is played. Call it before any script runs on a world.
func (h *Host) UpdateHero() {
	if h.followsHero && h.World != nil {
		h.API.RawSetString("hero", h.hero().RawGetString("handle"))
	}
}

// GlobalHero returns the id for which the global hero stands, without asking the world.
func (h *Host) GlobalHero() string {
	if !h.followsHero {
		return ""
	}
	return AsRecord(h.API.RawGetString("hero")).Text("key")
}
