package luabind

import (
	"cmp"
	"fmt"
	"hash/fnv"
	"image/color"
	"math"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"tallow/core/diag"
	"tallow/core/grid"
	"tallow/core/picture"
	"tallow/core/scene"
	"tallow/core/world"
	"tallow/luabind/internal/sandbox"
)

const (
	defaultTileSize = 16
	largestTile     = 256
	// largestView is the most pixels along a side of the picture.
	largestView = 4096
)

var defaultView = grid.Point{X: 15, Y: 10}

// bindStage gives the library the calls that turn its records into the stage.
func (g *Game) bindStage() {
	declare := func(add func(L *lua.LState, r record)) lua.LGFunction {
		return func(L *lua.LState) int {
			g.mustLoad(L, "the stage")
			add(L, record{L.CheckTable(1)})
			return 0
		}
	}
	functions{
		"game": declare(g.declareGame), "body": declare(g.declareBody),
		"walker": declare(g.declareWalker), "migration": declare(g.declareMigration),
		"timer": func(L *lua.LState) int {
			g.stage.Timers = append(g.stage.Timers, L.CheckString(1))
			return 0
		},
	}.addTo(g.vm, g.engine)
}

// bounded returns a declaration's number, or notes that it is out of range and returns fallback.
func (g *Game) bounded(r record, field string, v lua.LValue, low, high, fallback float64) float64 {
	n, ok := v.(lua.LNumber)
	if ok && float64(n) >= low && float64(n) <= high {
		return float64(n)
	}
	if v != lua.LNil {
		g.note(g.mistake(r, field, "%s must be from %v to %v, not %s", field, low, high, sandbox.Describe(v)))
	}
	return fallback
}

func (g *Game) declareGame(_ *lua.LState, r record) {
	s, spec := g.stage, record{r.spec()}
	s.Title = cmp.Or(spec.text("title"), spec.text("id"), "Untitled")
	s.ID = cmp.Or(spec.text("id"), s.Title)
	s.Version = g.bounded(r, "version", r.field("version"), 0, math.MaxInt32, 1)
	s.Diagonal = lua.LVAsBool(r.field("diagonal"))
	s.TileSize = int(g.bounded(r, "tile_size", r.field("tile_size"), 4, largestTile, g.naturalTileSize(r)))
	s.View = defaultView
	if view, ok := r.field("view").(*lua.LTable); ok {
		side := func(position int, name string) int {
			v := view.RawGetInt(position)
			if v == lua.LNil {
				v = view.RawGetString(name)
			}
			if v == lua.LNil {
				g.note(g.mistake(r, "view", "view needs a %s", name).WithHint("give it in tiles: view = { 20, 12 }"))
			}
			return int(g.bounded(r, "view", v, 3, float64(largestView/s.TileSize), 10))
		}
		s.View = grid.Point{X: side(1, "width"), Y: side(2, "height")}
	}
	g.declareGameAssets(r)
}

// derive binds a field that is a value or a function of state. convert's error says what is wrong with a value.
func derive[T comparable](g *Game, r record, field string, v lua.LValue, convert func(lua.LValue) (T, *diag.Diagnostic)) world.Derived[T] {
	checked := func(v lua.LValue) (T, error) {
		value, wrong := convert(v)
		if wrong != nil {
			return value, g.mistake(r, field, "%s", wrong.Message).WithHint(wrong.Hint)
		}
		return value, nil
	}
	if v.Type() != lua.LTFunction {
		value, err := checked(v)
		g.note(err)
		return world.Derived[T]{Constant: value}
	}
	scope, handle := r.text("room"), r.RawGetString("handle")
	return world.Derived[T]{Func: func() (value T, err error) {
		results, err := g.query(field, scope, v, handle)
		if err != nil {
			return value, err
		}
		return checked(first(results))
	}}
}

func (g *Game) condition(r record, field string, v lua.LValue) world.Derived[bool] {
	if v.Type() != lua.LTFunction {
		return world.Derived[bool]{Constant: lua.LVAsBool(v)}
	}
	return derive(g, r, field, v, func(v lua.LValue) (bool, *diag.Diagnostic) { return lua.LVAsBool(v), nil })
}

func radius(v lua.LValue) (float64, *diag.Diagnostic) {
	if n, ok := v.(lua.LNumber); ok && n >= 0 || !lua.LVAsBool(v) {
		return min(float64(n), 2*grid.MaxSide), nil
	}
	return 0, diag.At("", 0, "a distance must be 0 or more tiles, not %s", sandbox.Describe(v))
}

func (g *Game) declareBody(L *lua.LState, r record) {
	kind := r.text("kind")
	b := &world.Body{
		ID: r.text("key"), Kind: kind, Shown: world.Derived[bool]{Constant: true},
		OnStep: L.ToBool(3), OnStepOff: L.ToBool(4), Avoided: L.ToBool(5),
		Opaque: g.condition(r, "opaque", r.field("opaque")),
		Light:  derive(g, r, "light", r.field("light"), radius),
		Sprite: g.spriteOf(r),
	}
	if kind == "exit" {
		b.Solid = g.condition(r, "when", L.Get(2))
	} else {
		b.Solid = g.condition(r, "solid", L.Get(2))
	}
	if shown := r.field("shown"); shown != lua.LNil {
		b.Shown = g.condition(r, "shown", shown)
	}
	if offset, ok := r.field("offset").(*lua.LTable); ok {
		b.Offset.X = int(g.bounded(r, "offset", offset.RawGetInt(1), -largestView, largestView, 0))
		b.Offset.Y = int(g.bounded(r, "offset", offset.RawGetInt(2), -largestView, largestView, 0))
	}
	if room := L.OptString(6, ""); room != "" {
		b.Home = world.Spot{Room: room, Tile: tileAt(L, 7)}
	}
	if b.ID == world.HeroID {
		g.stage.Start, b.Home = b.Home, world.Spot{}
	}
	g.stage.AddBody(b)
}

func (g *Game) declareWalker(L *lua.LState, r record) {
	b := g.stage.Body(r.text("key"))
	ticks := func(seconds float64) int { return int(math.Round(seconds * scene.TicksPerSecond)) }
	b.Walker = &world.Walker{
		StepTicks:   ticks(1 / g.bounded(r, "speed", L.Get(2), 0.1, scene.TicksPerSecond, 1)),
		RestTicks:   ticks(g.bounded(r, "rest", L.Get(3), 0, 3600, 0)),
		RemarkTicks: ticks(g.bounded(r, "remarks", L.Get(4), 0, 3600, 0)),
		Sight:       g.bounded(r, "sight", r.field("sight"), 0, 2*grid.MaxSide, 0),
		Follow:      g.condition(r, "follow", r.field("follow")),
		Facing:      world.Direction(lua.LVAsString(r.field("facing"))),
		Color:       g.speechColor(r),
	}
	if facing := b.Walker.Facing; facing != "" && !slices.Contains(world.Directions[:], facing) {
		g.note(g.mistake(r, "facing", "facing must be north, east, south or west, not %q", facing))
	}
	points := L.CheckTable(5)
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

func (g *Game) speechColor(r record) color.NRGBA {
	if text, given := r.field("color").(lua.LString); given {
		c, err := picture.ParseColor(string(text))
		if err != nil {
			g.note(g.mistake(r, "color", "color: %v", err))
		}
		return c
	}
	if r.text("key") == world.HeroID {
		return scene.White
	}
	hash := fnv.New32a()
	_, _ = fmt.Fprint(hash, r.text("id")) // a hash never fails
	return speechColors[int(hash.Sum32()%uint32(len(speechColors)))]
}
