package luabind

import (
	"cmp"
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
	"tallow/luabind/internal/assets"
	"tallow/luabind/internal/bind"
	"tallow/luabind/internal/host"
)

const (
	// largestView is the most pixels along a side of the picture.
	largestView = 4096
)

var defaultView = grid.Point{X: 15, Y: 10}

// bindStage gives the library the calls that turn its records into the stage.
func (g *binding) bindStage() {
	declare := func(add func(L *lua.LState, r host.Record)) lua.LGFunction {
		return func(L *lua.LState) int {
			g.MustLoad(L, "the stage")
			add(L, host.Record{LTable: L.CheckTable(1)})
			return 0
		}
	}
	bind.Functions{
		"game": declare(g.declareGame), "body": declare(g.declareBody),
		"walker": declare(g.declareWalker), "migration": declare(g.declareMigration),
		"timer": declare(g.declareTimer),
		"stand": func(L *lua.LState) int {
			g.MustLoad(L, "stand")
			g.Body(L, 1).Stand = new(bind.TileAt(L, 2))
			return 0
		},
		"has_after": func(L *lua.LState) int {
			g.MustLoad(L, "after")
			g.Stage.HasAfter = true
			return 0
		},
	}.AddTo(g.VM, g.Engine)
}

func (g *binding) declareGame(_ *lua.LState, r host.Record) {
	s, spec := g.Stage, host.Record{LTable: r.Spec()}
	title, _, _ := host.Words(spec.RawGetString("title"))
	s.Title = cmp.Or(title, spec.Text("id"), "Untitled")
	s.ID = cmp.Or(spec.Text("id"), s.Title)
	s.Version = g.Bounded(r, "version", r.Field("version"), 0, math.MaxInt32, 1)
	s.Diagonal = lua.LVAsBool(r.Field("diagonal"))
	s.TileSize = int(g.Bounded(r, "tile_size", r.Field("tile_size"), 4, assets.LargestTile, g.assets.NaturalTileSize(r)))
	s.View, g.assets.Markup = defaultView, lua.LVAsBool(g.Setting(r, "markup"))
	if view, ok := r.Field("view").(*lua.LTable); ok {
		side := func(position int, name string) int {
			v := view.RawGetInt(position)
			if v == lua.LNil {
				v = view.RawGetString(name)
			}
			if v == lua.LNil {
				g.Note(g.Mistake(r, "view", "view needs a %s", name).WithHint("give it in tiles: view = { 20, 12 }"))
			}
			return int(g.Bounded(r, "view", v, 3, float64(largestView/s.TileSize), 10))
		}
		s.View = grid.Point{X: side(1, "width"), Y: side(2, "height")}
	}
	g.assets.Make(r)
}

func (g *binding) declareTimer(_ *lua.LState, r host.Record) {
	const day = 24 * 3600
	seconds := g.Bounded(r, "every", r.Field("every"), 0.1, day, 0)
	rhythm := world.Rhythm{Ticks: int(math.Round(seconds * scene.TicksPerSecond)), Quiet: r.Field("interrupt") == lua.LFalse}
	if g.Stage.Timers = append(g.Stage.Timers, r.Text("id")); rhythm != (world.Rhythm{}) {
		g.Stage.Rhythms[r.Text("id")] = rhythm
	}
}

func (g *binding) declareBody(L *lua.LState, r host.Record) {
	kind, field := r.Text("kind"), r.Spec().RawGetString
	b := &world.Body{
		ID: r.Text("key"), Kind: kind, Shown: world.Derived[bool]{Constant: true},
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
		b.Solid = g.Condition(r, "when", L.Get(2))
	} else {
		b.Solid = g.Condition(r, "solid", L.Get(2))
	}
	if shown := field("shown"); shown != lua.LNil {
		b.Shown = g.Condition(r, "shown", shown)
	}
	if offset, ok := field("offset").(*lua.LTable); ok {
		b.Offset.X = int(g.Bounded(r, "offset", offset.RawGetInt(1), -largestView, largestView, 0))
		b.Offset.Y = int(g.Bounded(r, "offset", offset.RawGetInt(2), -largestView, largestView, 0))
	}
	if room := L.OptString(3, ""); room != "" {
		b.Home = world.Spot{Room: room, Tile: bind.TileAt(L, 4)}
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
