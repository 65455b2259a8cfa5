package luabind

import (
	"cmp"
	"math"

	lua "github.com/yuin/gopher-lua"

	"tallow/core/grid"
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
		"game": declare(g.declareGame), "body": declare(g.declareBody), "plain_bodies": g.plainBodies,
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
