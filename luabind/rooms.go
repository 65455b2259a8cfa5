package luabind

import (
	"cmp"

	lua "github.com/yuin/gopher-lua"

	"tallow/core/diag"
	"tallow/core/grid"
	"tallow/core/world"
	"tallow/luabind/internal/sandbox"
)

// startMarker is where the hero begins.
const startMarker = "@"

// A marker is a named place on a map: the first of count with that name.
type marker struct {
	tile  grid.Point
	count int
}

// bindRooms gives the library the calls that declare rooms and ask about their maps.
func (g *Game) bindRooms() {
	g.markers = map[string]map[string]marker{}
	functions{
		"room": g.declareRoom,
		"tile": g.tileOfPlace,
		"edge": func(L *lua.LState) int {
			g.mustLoad(L, "an edge")
			g.room(L, 1).Edges[world.Direction(L.CheckString(2))] = L.CheckString(3)
			return 0
		},
		"size": func(L *lua.LState) int {
			room := g.stage.Room(L.CheckString(1))
			if room == nil {
				return push(L, lua.LNil)
			}
			width, height := room.Floor.Size()
			return push(L, lua.LNumber(width), lua.LNumber(height))
		},
		"floor":    func(L *lua.LState) int { return push(L, lua.LBool(g.room(L, 1).Floor.Open(tileAt(L, 2)))) },
		"entrance": func(L *lua.LState) int { return pushTile(L, g.room(L, 1).Entrance) },
		"markers":  func(L *lua.LState) int { return push(L, stringList(L, sortedKeys(g.markers[L.CheckString(1)]))) },
		"marker": func(L *lua.LState) int {
			m, found := g.markers[L.CheckString(1)][L.CheckString(2)]
			if !found {
				return push(L, lua.LNil)
			}
			return pushTile(L, m.tile) + push(L, lua.LNumber(m.count))
		},
	}.addTo(g.vm, g.engine)
}

func (g *Game) tileOfPlace(L *lua.LState) int {
	room := g.stage.Room(L.CheckString(1))
	switch place := L.Get(2).(type) {
	case lua.LString:
		if m := g.markers[L.CheckString(1)][string(place)]; m.count == 1 && room.Floor.Inside(m.tile) {
			return pushTile(L, m.tile)
		}
	case *lua.LTable:
		tile := grid.Point{X: coordinate(place, 1, "x") - 1, Y: coordinate(place, 2, "y") - 1}
		if room != nil && room.Floor.Inside(tile) {
			return pushTile(L, tile)
		}
	}
	return push(L, lua.LNil)
}

// coordinate returns 0 for anything but a whole number that a map could have.
func coordinate(place *lua.LTable, position int, name string) int {
	v := place.RawGetInt(position)
	if v == lua.LNil {
		v = place.RawGetString(name)
	}
	if n, ok := v.(lua.LNumber); ok && n >= 1 && n <= grid.MaxSide && n == lua.LNumber(int(n)) {
		return int(n)
	}
	return 0
}

func (g *Game) declareRoom(L *lua.LState) int {
	g.mustLoad(L, "room")
	r := record{L.CheckTable(1)}
	room := &world.Room{ID: r.text("id"), Edges: map[world.Direction]string{}}
	markers, err := g.readMap(r, L.Get(2), room)
	if err == nil {
		err = g.findEntrance(r, room, markers[startMarker])
	}
	if err != nil {
		g.note(err)
		return push(L, lua.LFalse)
	}
	width, height := room.Floor.Size()
	sandbox.Charge(L, width*height/4)
	room.Fog = derive(g, r, "fog", r.field("fog"), fogOf)
	room.Music = g.musicOf(r)
	g.markers[room.ID] = markers
	g.stage.AddRoom(room)
	return push(L, lua.LTrue)
}

// findEntrance takes the start marker, else the floor nearest the middle.
func (g *Game) findEntrance(r record, room *world.Room, start marker) error {
	width, height := room.Floor.Size()
	room.Entrance = start.tile
	switch {
	case start.count > 1:
		return g.mistake(r, "map", "the map has %d starts (@)", start.count).WithHint("keep one")
	case start.count == 1 && !room.Floor.Open(start.tile):
		return g.mistake(r, "map", "the start (@) is in a wall")
	case start.count == 0:
		room.Entrance = world.Nearest(room.Floor, grid.Point{X: width / 2, Y: height / 2}, func(grid.Point) bool { return true })
	}
	if !room.Floor.Open(room.Entrance) {
		return g.mistake(r, "map", "the map has no floor to stand on").WithHint(`"." is floor`)
	}
	return nil
}

// dimBand is how far half darkness reaches beyond what is clear, unless the room says.
const dimBand = 2

func fogOf(v lua.LValue) (world.Fog, *diag.Diagnostic) {
	settings, isTable := v.(*lua.LTable)
	if !isTable {
		reach, wrong := radius(v)
		if wrong != nil {
			wrong.Message = "fog must be 0 or more tiles, a table or false, not " + sandbox.Describe(v)
		}
		return world.Fog{On: lua.LVAsBool(v), Clear: reach, Dim: reach + dimBand}, wrong
	}
	fields := []string{"clear", "dim", "walls", "remember"}
	f := world.Fog{On: true, Clear: -1, Dim: -1}
	for key, value := range fieldsOf(settings) {
		var wrong *diag.Diagnostic
		switch key {
		case lua.LString("clear"):
			f.Clear, wrong = radius(value)
		case lua.LString("dim"):
			f.Dim, wrong = radius(value)
		case lua.LString("walls"):
			f.Walls = lua.LVAsBool(value)
		case lua.LString("remember"):
			f.Remember = lua.LVAsBool(value)
		default:
			wrong = diag.At("", 0, "unknown field %q", key.String()).
				WithHint(cmp.Or(diag.Suggest(key.String(), fields), "the fields are clear, dim, walls and remember"))
		}
		if wrong != nil {
			wrong.Message = "fog: " + wrong.Message
			return world.Fog{}, wrong
		}
	}
	switch {
	case f.Clear < 0 && f.Dim < 0:
		f.Clear, f.Dim = defaultFog.Clear, defaultFog.Dim
	case f.Clear < 0:
		f.Clear = min(defaultFog.Clear, f.Dim)
	case f.Dim < 0:
		f.Dim = f.Clear + dimBand
	}
	return f, nil
}
