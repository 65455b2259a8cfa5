package luabind

import (
	"image/color"
	"maps"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"tallow/core/diag"
	"tallow/core/grid"
	"tallow/core/picture"
	"tallow/core/world"
	"tallow/luabind/internal/assets"
	"tallow/luabind/internal/bind"
	"tallow/luabind/internal/host"
	"tallow/luabind/internal/sandbox"
)

// bindRooms gives the library the calls that declare rooms and ask about their maps.
func (g *binding) bindRooms() {
	g.plans = map[string]*assets.Plan{}
	bind.Functions{
		"room":       g.declareRoom,
		"area_start": g.areaStart,
		"tile": func(L *lua.LState) int {
			if tile, found := tileOf(g.Stage.Room(L.CheckString(1)), L.Get(2)); found {
				return bind.PushTile(L, tile)
			}
			return bind.Push(L, lua.LNil)
		},
		"edge": func(L *lua.LState) int {
			g.MustLoad(L, "an edge")
			g.Room(L, 1).Edges[world.Direction(L.CheckString(2))] = L.CheckString(3)
			return 0
		},
		"size": func(L *lua.LState) int {
			room := g.Stage.Room(L.CheckString(1))
			if room == nil {
				return bind.Push(L, lua.LNil)
			}
			width, height := room.Floor.Size()
			return bind.Push(L, lua.LNumber(width), lua.LNumber(height))
		},
		"floor":    func(L *lua.LState) int { return bind.Push(L, lua.LBool(g.Room(L, 1).Floor.Open(bind.TileAt(L, 2)))) },
		"entrance": func(L *lua.LState) int { return bind.PushTile(L, g.Room(L, 1).Entrance) },
		"markers": func(L *lua.LState) int {
			return bind.Push(L, bind.StringList(L, slices.Sorted(maps.Keys(g.markers(L)))))
		},
		"marker": func(L *lua.LState) int {
			m, found := g.markers(L)[L.CheckString(2)]
			if !found {
				return bind.Push(L, lua.LNil)
			}
			return bind.PushTile(L, m.Tile) + bind.Push(L, lua.LNumber(m.Count))
		},
	}.AddTo(g.VM, g.Engine)
}

// markers returns those of the room that is the first argument.
func (g *binding) markers(L *lua.LState) map[string]assets.Marker {
	if plan := g.plans[L.CheckString(1)]; plan != nil {
		return plan.Markers
	}
	return nil
}

// tileOf finds { x, y } on a room's map, or a marker that occurs once. room may be nil.
func tileOf(room *world.Room, place lua.LValue) (tile grid.Point, found bool) {
	if room == nil {
		return tile, false
	}
	switch place := place.(type) {
	case lua.LString:
		tile, found = room.Markers[string(place)]
	case *lua.LTable:
		tile, found = grid.Point{X: coordinate(place, 1, "x") - 1, Y: coordinate(place, 2, "y") - 1}, true
	}
	return tile, found && room.Floor.Inside(tile)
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

func (g *binding) declareRoom(L *lua.LState) int {
	g.MustLoad(L, "room")
	r := host.Record{LTable: L.CheckTable(1)}
	room := &world.Room{ID: r.Text("id"), Edges: map[world.Direction]string{}}
	plan, err := g.assets.ReadMap(r, L.Get(2), room)
	if err == nil {
		err = g.findEntrance(r, room, plan.Markers[assets.StartMarker])
	}
	if err != nil {
		g.Note(err)
		return bind.Push(L, lua.LFalse)
	}
	width, height := room.Floor.Size()
	sandbox.Charge(L, width*height/4)
	room.Fog = host.Derive(g.Host, r, "fog", r.Field("fog"), g.fogOf)
	room.Music = g.musicOf(r)
	room.Ambience = host.Derive(g.Host, r, "ambience", g.Setting(r, "ambience"), g.assets.SoundList)
	room.Tint = host.Derive(g.Host, r, "tint", g.Setting(r, "tint"), tintOf)
	room.Weather = host.Derive(g.Host, r, "weather", g.Setting(r, "weather"), g.weatherOf)
	g.plans[room.ID], room.Markers = plan, make(map[string]grid.Point, len(plan.Markers))
	for name, m := range plan.Markers {
		if m.Count == 1 {
			room.Markers[name] = m.Tile
		}
	}
	g.Stage.AddRoom(room)
	return bind.Push(L, lua.LTrue)
}

// musicOf returns the room's own music, unless a handler has put on another.
func (g *binding) musicOf(r host.Record) world.Derived[string] {
	own := g.assets.Sounded(r, "music")
	return world.Derived[string]{Func: func() (string, error) {
		if chosen, ok := g.World.Get(musicKey).(string); ok {
			return chosen, nil
		}
		return own.In(g.World), nil
	}}
}

func tintOf(v lua.LValue) (color.NRGBA, *diag.Diagnostic) {
	if !lua.LVAsBool(v) {
		return color.NRGBA{}, nil
	}
	c, err := picture.ParseColor(lua.LVAsString(v))
	if err != nil {
		return c, diag.At("", 0, `tint must be a colour such as "#4050a0", or false, not %s`, host.Describe(v))
	}
	return c, nil
}

func (g *binding) weatherOf(v lua.LValue) (string, *diag.Diagnostic) {
	if !lua.LVAsBool(v) {
		return "", nil
	}
	return v.String(), g.assets.MissingWeather(v.String()).Within("weather")
}

// findEntrance takes the start marker, else the floor nearest the middle.
func (g *binding) findEntrance(r host.Record, room *world.Room, start assets.Marker) error {
	width, height := room.Floor.Size()
	room.Entrance = start.Tile
	switch {
	case start.Count > 1:
		return g.Mistake(r, "map", "the map has %d starts (@)", start.Count).WithHint("keep one")
	case start.Count == 1 && !room.Floor.Open(start.Tile):
		return g.Mistake(r, "map", "the start (@) is in a wall")
	case start.Count == 0:
		room.Entrance = world.Nearest(room.Floor, grid.Point{X: width / 2, Y: height / 2}, func(grid.Point) bool { return true })
	}
	if !room.Floor.Open(room.Entrance) {
		return g.Mistake(r, "map", "the map has no floor to stand on").WithHint(`"." is floor`)
	}
	return nil
}

// dimBand is how far half darkness reaches beyond what is clear, unless the room says.
const dimBand = 2

func (g *binding) fogOf(v lua.LValue) (world.Fog, *diag.Diagnostic) {
	settings, isTable := v.(*lua.LTable)
	if !isTable {
		reach, wrong := host.Radius(v)
		if wrong != nil {
			wrong.Message = "fog must be 0 or more tiles, a table or false, not " + sandbox.Describe(v)
		}
		return world.Fog{On: lua.LVAsBool(v), Clear: reach, Dim: reach + dimBand}, wrong
	}
	f := world.Fog{On: true, Clear: -1, Dim: -1}
	for key, value := range bind.Fields(settings) {
		var wrong *diag.Diagnostic
		switch key {
		case lua.LString("clear"):
			f.Clear, wrong = host.Radius(value)
		case lua.LString("dim"):
			f.Dim, wrong = host.Radius(value)
		case lua.LString("walls"):
			f.Walls = lua.LVAsBool(value)
		case lua.LString("remember"):
			f.Remember = lua.LVAsBool(value)
		default:
			wrong = g.FieldsOf("fog").Unknown(key.String())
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
