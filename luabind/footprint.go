package luabind

import (
	"image"
	"maps"
	"math"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"tallow/core/diag"
	"tallow/core/grid"
	"tallow/core/view"
	"tallow/core/world"
	"tallow/luabind/internal/assets"
	"tallow/luabind/internal/bind"
	"tallow/luabind/internal/host"
)

// mostCorners is the most points that a hotspot may list.
const mostCorners = 1000

// A footprint is where a declaration's area and hotspot lie in its room. Either may be nil.
type footprint struct {
	tiles   []grid.Point
	hotspot [][]image.Point
}

// footprintOf reads them. With a hotspot and no other place, its tiles are those under the hotspot.
func (g *binding) footprintOf(r host.Record) (f footprint, wrong *diag.Diagnostic) {
	area, hotspot := g.Setting(r, "area"), g.Setting(r, "hotspot")
	if area == lua.LNil && hotspot == lua.LNil {
		return f, nil
	}
	room := g.Stage.Room(r.Text("room"))
	if room == nil {
		return f, nil
	}
	if hotspot != lua.LNil {
		if f.hotspot, wrong = g.hotspotOf(room, hotspot); wrong != nil {
			return f, g.Blame(r, "hotspot", wrong.Within("hotspot"))
		}
	}
	switch {
	case area != lua.LNil && r.Field("at") != lua.LNil:
		return f, g.Mistake(r, "area", "it has both at and area").WithHint("area takes the place of at: keep one")
	case area != lua.LNil:
		if f.tiles, wrong = g.areaOf(room, area); wrong != nil {
			return f, g.Blame(r, "area", wrong.Within("area"))
		}
	case hotspot != lua.LNil && r.Field("at") == lua.LNil:
		if f.tiles = g.tilesUnder(room, f.hotspot); f.tiles == nil {
			return f, g.Mistake(r, "hotspot", "hotspot: it lies outside room %q", room.ID).WithHint("it is in the room's pixels, from 0,0")
		}
	}
	return f, nil
}

// areaStart returns the first tile of a declaration's area, or nothing if it has none or a mistake was noted.
func (g *binding) areaStart(L *lua.LState) int {
	f, _ := g.footprintOf(host.AsRecord(L.CheckTable(1))) // declaring its body notes the mistake
	if f.tiles == nil {
		return 0
	}
	return bind.PushTile(L, f.tiles[0])
}

func (g *binding) areaOf(room *world.Room, v lua.LValue) ([]grid.Point, *diag.Diagnostic) {
	plan := g.plans[room.ID]
	if name, named := v.(lua.LString); named {
		if tiles := plan.Tiles(string(name)); len(tiles) > 0 {
			return tiles, nil
		}
		return nil, notOnMap(room, plan, string(name))
	}
	box, ok := boxOf(v)
	if !ok {
		return nil, diag.At("", 0, "it must be { x, y, w, h } in whole tiles, with w and h at least 1").WithCode(diag.CodeWrongType)
	}
	width, height := room.Floor.Size()
	if box = box.Sub(image.Pt(1, 1)); !box.In(image.Rect(0, 0, width, height)) {
		return nil, diag.At("", 0, "it reaches off the map of room %q, which is %dx%d", room.ID, width, height).
			WithHint("tiles count from 1,1 at the top left")
	}
	return tilesIn(box), nil
}

func notOnMap(room *world.Room, plan *assets.Plan, name string) *diag.Diagnostic {
	return diag.At("", 0, "there is no %q on the map of room %q", name, room.ID).Missing(name).
		WithHint(diag.Suggest(name, slices.Collect(maps.Keys(plan.Markers))))
}

func (g *binding) hotspotOf(room *world.Room, v lua.LValue) ([][]image.Point, *diag.Diagnostic) {
	plan := g.plans[room.ID]
	if name, named := v.(lua.LString); named {
		if shapes := plan.Shapes(string(name)); shapes != nil {
			return shapes, nil
		}
		if _, marked := plan.Markers[string(name)]; marked {
			return nil, diag.At("", 0, "%q is not a shape on a Tiled map", name).WithHint("for tiles of a map, use area")
		}
		return nil, notOnMap(room, plan, string(name))
	}
	if box, ok := boxOf(v); ok {
		return [][]image.Point{{box.Min, {X: box.Max.X, Y: box.Min.Y}, box.Max, {X: box.Min.X, Y: box.Max.Y}}}, nil
	}
	var polygon []image.Point
	sound := true
	for _, corner := range bind.Fields(v) {
		p, ok := numbersOf(corner, false, "x", "y")
		polygon, sound = append(polygon, image.Pt(p[0], p[1])), sound && ok
	}
	if !sound || len(polygon) < 3 || len(polygon) > mostCorners {
		return nil, diag.At("", 0, "it must be { x, y, w, h }, or a list of 3 to %d points { x, y }", mostCorners).WithCode(diag.CodeWrongType)
	}
	return [][]image.Point{polygon}, nil
}

// numbersOf reads a table that has just these numbers, in order or by name.
func numbersOf(v lua.LValue, whole bool, names ...string) (numbers []int, ok bool) {
	const largest = grid.MaxSide * assets.LargestTile
	numbers, found := make([]int, len(names)), map[int]bool{}
	for key, value := range bind.Fields(v) {
		i := slices.Index(names, key.String())
		if position, listed := key.(lua.LNumber); listed {
			i = int(position) - 1
		}
		n, isNumber := value.(lua.LNumber)
		if !isNumber || i < 0 || i >= len(names) || found[i] || !(math.Abs(float64(n)) <= largest) || whole && n != lua.LNumber(int(n)) {
			return numbers, false
		}
		numbers[i], found[i] = int(math.Round(float64(n))), true
	}
	return numbers, len(found) == len(names)
}

func boxOf(v lua.LValue) (image.Rectangle, bool) {
	n, ok := numbersOf(v, true, "x", "y", "w", "h")
	return image.Rect(n[0], n[1], n[0]+n[2], n[1]+n[3]), ok && n[2] > 0 && n[3] > 0
}

func tilesIn(box image.Rectangle) (tiles []grid.Point) {
	for y := box.Min.Y; y < box.Max.Y; y++ {
		for x := box.Min.X; x < box.Max.X; x++ {
			tiles = append(tiles, grid.Point{X: x, Y: y})
		}
	}
	return tiles
}

// tilesUnder returns those of the room that the bounds of some polygons touch.
func (g *binding) tilesUnder(room *world.Room, polygons [][]image.Point) []grid.Point {
	pixels, size := view.Extent(polygons), g.Stage.TileSize
	box := image.Rectangle{Min: pixels.Min.Div(size), Max: pixels.Max.Add(image.Pt(size-1, size-1)).Div(size)}
	return tilesIn(box.Intersect(image.Rectangle{Max: image.Pt(room.Floor.Size())}))
}
