package luabind

import (
	"fmt"
	"hash/fnv"
	"image/color"
	"math"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"tallow/core/grid"
	"tallow/core/picture"
	"tallow/core/scene"
	"tallow/core/world"
	"tallow/luabind/internal/bind"
	"tallow/luabind/internal/host"
	"tallow/luabind/internal/peek"
)

func (g *binding) declareBody(L *lua.LState, r host.Record) {
	var home world.Spot
	if room := L.OptString(3, ""); room != "" {
		home = world.Spot{Room: room, Tile: bind.TileAt(L, 4)}
	}
	g.addBody(r, L.Get(2), home)
}

// plainBodies returns an iterator over a list of objects, which adds those that only stand on a tile and
// yields the rest. It is given whether each plain kind is solid, and the fields that no plain object has.
func (g *binding) plainBodies(L *lua.LState) int {
	objects, solidKinds, special := L.CheckTable(1), L.CheckTable(2), bind.Strings(L.Get(3))
	position := 0
	return bind.Push(L, L.NewFunction(func(L *lua.LState) int {
		g.MustLoad(L, "the stage")
		for position++; position <= objects.Len(); position++ {
			r := host.AsRecord(objects.RawGetInt(position))
			spec, room, solid := r.Spec(), r.Text("room"), solidKinds.RawGetString(r.Text("kind"))
			tile, placed := tileOf(g.Stage.Room(room), spec.RawGetString("at"))
			has := func(field string) bool { return peek.Field(spec, field) != lua.LNil }
			if !placed || solid == lua.LNil || spec.Metatable != lua.LNil || slices.ContainsFunc(special, has) {
				return bind.Push(L, r.LTable)
			}
			if own := peek.Field(spec, "solid"); own != lua.LNil {
				solid = own
			}
			g.addBody(r, solid, world.Spot{Room: room, Tile: tile})
		}
		return 0
	}))
}

func (g *binding) addBody(r host.Record, solid lua.LValue, home world.Spot) {
	kind, spec := r.Text("kind"), r.Spec()
	field := func(name string) lua.LValue { return peek.Field(spec, name) }
	b := &world.Body{
		ID: r.Text("key"), Kind: kind, Home: home, Shown: world.Derived[bool]{Constant: true},
		OnStep: kind == "exit" || field("on_step") != lua.LNil, OnStepOff: field("on_step_off") != lua.LNil, Avoided: kind == "exit",
		Opaque: g.Condition(r, "opaque", field("opaque")),
		Light:  host.Derive(g.Host, r, "light", field("light"), host.Radius),
		Sprite: g.assets.SpriteOf(r), Flat: lua.LVAsBool(g.Setting(r, "flat")), LeadsTo: lua.LVAsString(field("to")),
	}
	covered, wrong := g.footprintOf(r)
	if wrong != nil {
		g.Note(wrong)
	}
	if b.Hotspot = covered.hotspot; len(covered.tiles) > 1 {
		b.Area = world.NewArea(covered.tiles[0], covered.tiles)
	}
	if field("sprite") == lua.LNil && (covered.tiles != nil || b.Hotspot != nil) {
		b.Sprite = world.Derived[string]{}
	}
	if kind == "exit" {
		b.Solid = g.Condition(r, "when", solid)
	} else {
		b.Solid = g.Condition(r, "solid", solid)
	}
	if shown := field("shown"); shown != lua.LNil {
		b.Shown = g.Condition(r, "shown", shown)
	}
	if offset, ok := field("offset").(*lua.LTable); ok {
		b.Offset.X = int(g.Bounded(r, "offset", offset.RawGetInt(1), -largestView, largestView, 0))
		b.Offset.Y = int(g.Bounded(r, "offset", offset.RawGetInt(2), -largestView, largestView, 0))
	}
	if b.ID == g.HeroID() {
		g.Stage.Start, b.Home = b.Home, world.Spot{}
	}
	g.Stage.AddBody(b)
}

func (g *binding) declareWalker(L *lua.LState, r host.Record) {
	b, settings := g.Stage.Body(r.Text("key")), L.CheckTable(2).RawGetString
	ticks := func(seconds float64) int { return int(math.Round(seconds * scene.TicksPerSecond)) }
	playable := settings("playable")
	walker := &world.Walker{
		StepTicks:   ticks(1 / g.Bounded(r, "speed", settings("speed"), 0.1, scene.TicksPerSecond, 1)),
		RestTicks:   ticks(g.Bounded(r, "rest", settings("rest"), 0, 3600, 0)),
		RemarkTicks: ticks(g.Bounded(r, "remarks", settings("remarks"), 0, 3600, 0)),
		Sight:       g.Bounded(r, "sight", r.Field("sight"), 0, 2*grid.MaxSide, 0),
		Follow:      g.Condition(r, "follow", r.Field("follow")),
		Facing:      world.Direction(lua.LVAsString(r.Field("facing"))),
		Color:       g.speechColor(r),
		Portrait:    g.portraitOf(r),
		Playable:    g.Condition(r, "playable", playable),
		Schedule:    host.Derive(g.Host, r, "schedule", settings("schedule"), appointmentOf),
	}
	g.Stage.AddWalker(b, walker, playable != lua.LNil)
	if facing := b.Walker.Facing; facing != "" && !slices.Contains(world.Directions[:], facing) {
		g.Note(g.Mistake(r, "facing", "facing must be north, east, south or west, not %q", facing))
	}
	points, _ := settings("patrol").(*lua.LTable)
	for i := 1; i < points.Len(); i += 2 {
		x, y := lua.LVAsNumber(points.RawGetInt(i)), lua.LVAsNumber(points.RawGetInt(i+1))
		b.Walker.Patrol = append(b.Walker.Patrol, grid.Point{X: int(x) - 1, Y: int(y) - 1})
	}
}

// speechColors are for actors that name none; each reads well over any floor.
var speechColors = []color.NRGBA{
	{0xff, 0xd8, 0x70, 0xff}, {0x9c, 0xe0, 0x88, 0xff}, {0x8c, 0xd0, 0xff, 0xff},
	{0xff, 0xa8, 0x98, 0xff}, {0xdc, 0xb0, 0xff, 0xff}, {0x88, 0xec, 0xdc, 0xff},
}

func (g *binding) speechColor(r host.Record) color.NRGBA {
	if text, given := r.Field("color").(lua.LString); given {
		c, err := picture.ParseColor(string(text))
		if err != nil {
			g.Note(g.Mistake(r, "color", "color: %v", err))
		}
		return c
	}
	if r.Text("key") == world.HeroID {
		return scene.White
	}
	hash := fnv.New32a()
	_, _ = fmt.Fprint(hash, r.Text("id")) // a hash never fails
	return speechColors[int(hash.Sum32()%uint32(len(speechColors)))]
}
