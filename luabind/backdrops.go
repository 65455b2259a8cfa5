package luabind

import (
	"image"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"tallow/core/grid"
	"tallow/core/picture"
	"tallow/core/scene"
	"tallow/core/terrain"
	"tallow/core/tiled"
	"tallow/core/world"
)

// tiledEndings has Tiled's other files too, which get a better message than a row of markers would.
var tiledEndings = []string{".tmx", ".tmj", ".json", ".xml", ".tsx", ".tsj", ".world"}

// mapFile returns the file that a room's map names, or "".
func (g *Game) mapFile(room record) string {
	name, _ := room.field("map").(lua.LString)
	if name == "" || strings.Contains(string(name), "\n") {
		return ""
	}
	if _, ending := splitName(string(name)); slices.Contains(tiledEndings, ending) || g.files.Has(string(name)) {
		return string(name)
	}
	return ""
}

// naturalTileSize is the tile size of a game that gives none: that of the Tiled map in which it
// starts, or else of its first. Tiles too small for the built-in art are enlarged by a whole number.
func (g *Game) naturalTileSize(game record) float64 {
	registry, _ := g.hooks.RawGetString("registry").(*lua.LTable)
	if registry == nil {
		return defaultTileSize
	}
	file := ""
	for declaration := range listOf(registry.RawGetString("declared")) {
		table, _ := declaration.(*lua.LTable)
		if r := (record{table}); table != nil && r.text("kind") == "room" && g.mapFile(r) != "" {
			if file == "" || r.text("id") == lua.LVAsString(game.field("start")) {
				file = g.mapFile(r)
			}
		}
	}
	m, err := tiled.Load(g.readAsset, file)
	if err != nil {
		return defaultTileSize // there is no map, or its room will report it
	}
	side := max(m.TileWidth, m.TileHeight)
	return float64(min(side*((defaultTileSize+side-1)/side), largestTile))
}

func (g *Game) readTiled(r record, file string, room *world.Room) (map[string]marker, error) {
	for _, field := range []string{"tiles", "width"} {
		if r.field(field) != lua.LNil {
			return nil, g.mistake(r, field, "%s has no effect on a Tiled map", field).WithHint("remove it")
		}
	}
	m, err := tiled.Load(g.readAsset, file)
	if err != nil {
		return nil, g.fileMistake(r, "map", file, err)
	}
	room.Floor, room.Clear = grid.New(m.Width, m.Height), grid.New(m.Width, m.Height)
	for y := range m.Height {
		for x := range m.Width {
			room.Floor.Set(grid.Point{X: x, Y: y}, !m.Solid(x, y))
			room.Clear.Set(grid.Point{X: x, Y: y}, !m.Solid(x, y))
		}
	}
	room.Backdrop = m.Scaled(g.stage.TileSize)
	markers := map[string]marker{}
	for _, place := range m.Places {
		// Objects of one name on one tile are one place.
		found, tile := markers[place.Name], grid.Point{X: place.X, Y: place.Y}
		if found.count == 0 {
			found.tile = tile
		}
		if found.count == 0 || found.tile != tile {
			found.count++
		}
		markers[place.Name] = found
	}
	return markers, nil
}

// paintedTerrain still tells how things fit its walls.
type paintedTerrain struct {
	*picture.Painting
	walls *terrain.Map
}

func (p paintedTerrain) Doorway(x, y int) string { return p.walls.Doorway(x, y) }

// paint adds a room's background and foreground. A background takes the place of tiles drawn in
// characters, which then only say where to walk; a Tiled map's visible layers lie over it.
func (g *Game) paint(r record, room *world.Room) error {
	pictures := map[string]scene.Animation{}
	for _, field := range []string{"background", "foreground"} {
		if name, given := r.field(field).(lua.LString); given {
			sprite, err := picture.Load(g.readAsset, string(name))
			if err != nil {
				return g.fileMistake(r, field, string(name), err)
			}
			pictures[field] = sprite[""]
		}
	}
	if len(pictures) == 0 {
		return nil
	}
	painting := &picture.Painting{
		Background: pictures["background"], Foreground: pictures["foreground"],
		Size: image.Pt(room.Floor.Size()).Mul(g.stage.TileSize),
	}
	switch walls, isTerrain := room.Backdrop.(*terrain.Map); {
	case !isTerrain:
		painting.Tiles, room.Backdrop = room.Backdrop, painting
	case painting.Background == nil:
		painting.Tiles, room.Backdrop = walls, paintedTerrain{painting, walls}
	default:
		room.Backdrop = painting
	}
	return nil
}
