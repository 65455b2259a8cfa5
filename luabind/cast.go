package luabind

import (
	lua "github.com/yuin/gopher-lua"

	"tallow/core/diag"
	"tallow/core/grid"
	"tallow/core/world"
	"tallow/luabind/internal/bind"
	"tallow/luabind/internal/host"
)

// bindCast gives the library the calls that say and change who is played.
func (g *binding) bindCast() {
	bind.Functions{
		"hero": func(L *lua.LState) int { return bind.Push(L, lua.LString(g.HeroID())) },
		"first_hero": func(L *lua.LState) int {
			g.MustLoad(L, "the hero")
			g.Stage.FirstHero = L.CheckString(1)
			return 0
		},
		"follow_hero": func(L *lua.LState) int {
			g.MustLoad(L, "the hero")
			g.FollowHero()
			return 0
		},
		"cast": func(L *lua.LState) int { return bind.PushBodies(L, g.Stage.Cast()) },
	}.AddTo(g.VM, g.Engine)
}

// appointmentOf reads what the library makes of a schedule: nil, false for nowhere, or a room and a tile.
func appointmentOf(v lua.LValue) (world.Appointment, *diag.Diagnostic) {
	at := host.AsRecord(v)
	if !at.Exists() {
		return world.Appointment{Set: v == lua.LFalse}, nil
	}
	return world.Appointment{Set: true, Spot: world.Spot{Room: at.Text("room"), Tile: grid.Point{X: at.Int("x") - 1, Y: at.Int("y") - 1}}}, nil
}
