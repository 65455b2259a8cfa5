package luabind

import (
	lua "github.com/yuin/gopher-lua"

	"tallow/core/grid"
	"tallow/core/world"
)

func (g *Game) body(L *lua.LState, n int) *world.Body {
	b := g.stage.Body(L.CheckString(n))
	if b == nil {
		L.ArgError(n, "no such object")
	}
	return b
}

func (g *Game) room(L *lua.LState, n int) *world.Room {
	room := g.stage.Room(L.CheckString(n))
	if room == nil {
		L.ArgError(n, "no such room")
	}
	return room
}

func bodyList(L *lua.LState, bodies []*world.Body) int {
	t := L.CreateTable(len(bodies), 0)
	for _, b := range bodies {
		t.Append(lua.LString(b.ID))
	}
	return push(L, t)
}

// bindWorld gives the library the calls that read or change the world at once.
func (g *Game) bindWorld() {
	for name, fn := range g.worldReads() {
		g.engine.RawSetString(name, g.vm.State().NewFunction(func(L *lua.LState) int {
			g.mustPlay(L, "an object's place")
			return fn(L)
		}))
	}
	for name, fn := range g.worldWrites() {
		g.engine.RawSetString(name, g.vm.State().NewFunction(func(L *lua.LState) int {
			g.mustAct(L, name)
			fn(L)
			return 0
		}))
	}
}

func (g *Game) worldReads() functions {
	test := func(holds func(L *lua.LState) bool) lua.LGFunction {
		return func(L *lua.LState) int { return push(L, lua.LBool(holds(L))) }
	}
	return functions{
		"get": func(L *lua.LState) int {
			return push(L, toLua(L, g.world.Get(world.Key{Space: L.CheckString(1), Name: L.CheckString(2)}), nil))
		},
		"here":    func(L *lua.LState) int { return push(L, lua.LString(g.world.Room().ID)) },
		"room_of": func(L *lua.LState) int { return push(L, optional(g.world.RoomOf(g.body(L, 1)))) },
		"spot": func(L *lua.LState) int {
			spot := g.world.Spot(g.body(L, 1))
			if spot.Room == "" {
				return push(L, lua.LNil, lua.LNil, lua.LNil)
			}
			return push(L, lua.LString(spot.Room)) + pushTile(L, spot.Tile)
		},
		"is_at":    test(func(L *lua.LState) bool { return g.world.Spot(g.body(L, 1)).Tile == tileAt(L, 2) }),
		"held":     test(func(L *lua.LState) bool { g.pause(L); return g.world.Carries(g.body(L, 1)) }),
		"shown":    test(func(L *lua.LState) bool { return g.body(L, 1).Shown.In(g.world) }),
		"in_sight": test(func(L *lua.LState) bool { return g.world.InSight(g.body(L, 1)) }),
		"free":     test(func(L *lua.LState) bool { return g.world.Free(g.room(L, 1), tileAt(L, 2)) }),
		"has_exit": test(func(L *lua.LState) bool { return g.world.Avoided(g.room(L, 1), tileAt(L, 2)) }),
		"nearest_free": func(L *lua.LState) int {
			var taken []grid.Point
			if L.ToBool(4) {
				taken = append(taken, tileAt(L, 2))
			}
			return pushTile(L, g.world.NearestFree(g.room(L, 1), tileAt(L, 2), taken...))
		},
		"pinpoint":  g.pinpoint,
		"farthest":  func(L *lua.LState) int { return pushTile(L, g.world.Farthest(world.Direction(L.CheckString(1)))) },
		"inventory": func(L *lua.LState) int { return bodyList(L, g.world.Held()) },
		"present":   func(L *lua.LState) int { return bodyList(L, g.world.AppendPresent(nil, g.world.Room())) },
	}
}

func (g *Game) worldWrites() map[string]func(*lua.LState) {
	// Facing is only for show, so a search is spared the reads that decide it.
	turn := func(toward func(L *lua.LState) grid.Point) func(*lua.LState) {
		return func(L *lua.LState) {
			if b := g.body(L, 1); g.world.Tracer == nil {
				g.world.Face(b, world.Heading(g.world.Spot(b).Tile, toward(L)))
			}
		}
	}
	return map[string]func(*lua.LState){
		"set": func(L *lua.LState) {
			value, _ := toValue(L.Get(3)) // what is not plain, nil above all, clears it
			g.world.Set(world.Key{Space: L.CheckString(1), Name: L.CheckString(2)}, value)
		},
		"put": func(L *lua.LState) {
			var spot world.Spot
			if L.GetTop() > 1 {
				spot = world.Spot{Room: g.room(L, 2).ID, Tile: tileAt(L, 3)}
			}
			g.world.Put(g.body(L, 1), spot)
		},
		"hold":        func(L *lua.LState) { g.world.Put(g.body(L, 1), world.Spot{Held: true}) },
		"face":        func(L *lua.LState) { g.world.Face(g.body(L, 1), world.Direction(L.CheckString(2))) },
		"face_tile":   turn(func(L *lua.LState) grid.Point { return tileAt(L, 2) }),
		"face_body":   turn(func(L *lua.LState) grid.Point { return g.world.Spot(g.body(L, 2)).Tile }),
		"start_timer": func(L *lua.LState) { g.world.StartTimer(L.CheckString(1), L.CheckInt(2)) },
		"stop_timer":  func(L *lua.LState) { g.world.StopTimer(L.CheckString(1)) },
		"play_music": func(L *lua.LState) {
			id := lua.LVAsString(L.Get(1))
			if L.Get(1) != lua.LFalse {
				g.mustHaveSound(L, "play_music", id)
			}
			g.world.Set(musicKey, id)
		},
	}
}

// musicKey holds the music that a handler has put on in place of the room's; "" is silence.
var musicKey = world.Key{Space: world.SpaceShow, Name: "music"}
