package luabind

import (
	"slices"

	lua "github.com/yuin/gopher-lua"

	"tallow/core/grid"
	"tallow/core/world"
	"tallow/luabind/internal/bind"
)

// bindWorld gives the library the calls that read or change the world at once.
func (g *binding) bindWorld() {
	for name, fn := range g.worldReads() {
		g.Engine.RawSetString(name, g.VM.State().NewFunction(func(L *lua.LState) int {
			g.MustPlay(L, "an object's place")
			return fn(L)
		}))
	}
	for name, fn := range g.worldWrites() {
		g.Engine.RawSetString(name, g.VM.State().NewFunction(func(L *lua.LState) int {
			g.MustAct(L, name)
			fn(L)
			return 0
		}))
	}
}

func (g *binding) worldReads() bind.Functions {
	test := func(holds func(L *lua.LState) bool) lua.LGFunction {
		return func(L *lua.LState) int { return bind.Push(L, lua.LBool(holds(L))) }
	}
	return bind.Functions{
		"get": func(L *lua.LState) int {
			return bind.Push(L, bind.ToLua(L, g.World.Get(world.Key{Space: L.CheckString(1), Name: L.CheckString(2)}), nil))
		},
		"here": func(L *lua.LState) int { return bind.Push(L, lua.LString(g.World.Room().ID)) },
		"room_of": func(L *lua.LState) int {
			g.aide.Pause(L)
			return bind.Push(L, bind.Optional(g.World.RoomOf(g.Body(L, 1))))
		},
		"spot": func(L *lua.LState) int {
			spot := g.World.Spot(g.Body(L, 1))
			if spot.Room == "" {
				return bind.Push(L, lua.LNil, lua.LNil, lua.LNil)
			}
			return bind.Push(L, lua.LString(spot.Room)) + bind.PushTile(L, spot.Tile)
		},
		"is_at": test(func(L *lua.LState) bool {
			return g.Body(L, 1).Area.Covers(g.World.Spot(g.Body(L, 1)).Tile, bind.TileAt(L, 2))
		}),
		"held":     test(func(L *lua.LState) bool { g.aide.Pause(L); return g.World.Carries(g.Body(L, 1)) }),
		"holds":    test(func(L *lua.LState) bool { g.aide.Pause(L); return g.World.Holds(g.Body(L, 1), g.Body(L, 2)) }),
		"holder":   func(L *lua.LState) int { return bind.PushBody(L, g.World.Holder(g.Body(L, 1))) },
		"playable": test(func(L *lua.LState) bool { return g.World.CanSwitchTo(g.Body(L, 1)) }),
		"overlaps": test(func(L *lua.LState) bool {
			other := g.Body(L, 2)
			anchor := g.World.Spot(other).Tile
			return slices.ContainsFunc(g.World.Tiles(g.Body(L, 1)), func(p grid.Point) bool { return other.Area.Covers(anchor, p) })
		}),
		"doorstep": func(L *lua.LState) int { return bind.PushTile(L, g.World.Doorstep(g.Body(L, 1))) },
		"shown":    test(func(L *lua.LState) bool { return g.Body(L, 1).Shown.In(g.World) }),
		"in_sight": test(func(L *lua.LState) bool { return g.World.InSight(g.Body(L, 1)) }),
		"free":     test(func(L *lua.LState) bool { return g.World.Free(g.Room(L, 1), bind.TileAt(L, 2)) }),
		"has_exit": test(func(L *lua.LState) bool { return g.World.Avoided(g.Room(L, 1), bind.TileAt(L, 2)) }),
		"nearest_free": func(L *lua.LState) int {
			var taken []grid.Point
			if L.ToBool(4) {
				taken = append(taken, bind.TileAt(L, 2))
			}
			return bind.PushTile(L, g.World.NearestFree(g.Room(L, 1), bind.TileAt(L, 2), taken...))
		},
		"farthest":  func(L *lua.LState) int { return bind.PushTile(L, g.World.Farthest(world.Direction(L.CheckString(1)))) },
		"inventory": func(L *lua.LState) int { return bind.PushBodies(L, g.World.Inventory(g.holderAt(L, 1))) },
		"present":   func(L *lua.LState) int { return bind.PushBodies(L, g.World.AppendPresent(nil, g.World.Room())) },
	}
}

func (g *binding) worldWrites() map[string]func(*lua.LState) {
	// Facing is only for show, so a search is spared the reads that decide it.
	turn := func(toward func(L *lua.LState) grid.Point) func(*lua.LState) {
		return func(L *lua.LState) {
			if b := g.Body(L, 1); !g.World.Traced() {
				g.World.Face(b, world.Heading(g.World.Spot(b).Tile, toward(L)))
			}
		}
	}
	return map[string]func(*lua.LState){
		"set": func(L *lua.LState) {
			value, _ := bind.ToValue(L.Get(3)) // what is not plain, nil above all, clears it
			g.World.Set(world.Key{Space: L.CheckString(1), Name: L.CheckString(2)}, value)
		},
		"put": func(L *lua.LState) {
			var spot world.Spot
			if L.GetTop() > 1 {
				spot = world.Spot{Room: g.Room(L, 2).ID, Tile: bind.TileAt(L, 3)}
			}
			g.World.Put(g.Body(L, 1), spot)
		},
		"hold": func(L *lua.LState) { g.World.Put(g.Body(L, 1), world.HeldBy(g.holderAt(L, 2))) },
		"set_hero": func(L *lua.LState) {
			g.World.SetHero(g.Body(L, 1))
			g.UpdateHero()
		},
		"face":      func(L *lua.LState) { g.World.Face(g.Body(L, 1), world.Direction(L.CheckString(2))) },
		"face_tile": turn(func(L *lua.LState) grid.Point { return bind.TileAt(L, 2) }),
		"face_body": turn(func(L *lua.LState) grid.Point {
			return g.World.NearestTile(g.Body(L, 2), g.World.Spot(g.Body(L, 1)).Tile)
		}),
		"start_timer": func(L *lua.LState) { g.World.StartTimer(L.CheckString(1), L.CheckInt(2)) },
		"stop_timer":  func(L *lua.LState) { g.World.StopTimer(L.CheckString(1)) },
		"play_music": func(L *lua.LState) {
			id := lua.LVAsString(L.Get(1))
			if L.Get(1) != lua.LFalse {
				g.assets.MustHaveSound(L, "play_music", id)
			}
			g.World.Set(musicKey, id)
		},
	}
}

// holderAt returns the body that argument n names, or with none the hero.
func (g *binding) holderAt(L *lua.LState, n int) *world.Body {
	if L.Get(n) == lua.LNil {
		return g.World.Hero()
	}
	return g.Body(L, n)
}

// musicKey holds the music that a handler has put on in place of the room's; "" is silence.
var musicKey = world.Key{Space: world.SpaceShow, Name: "music"}
