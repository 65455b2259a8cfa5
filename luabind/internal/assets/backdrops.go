package assets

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
	"tallow/luabind/internal/host"
)

// tiledEndings has Tiled's other files too, which get a better message than a row of markers would.
var tiledEndings = []string{".tmx", ".tmj", ".json", ".xml", ".tsx", ".tsj", ".world"}

// mapFile returns the file that a room's map names, or "".
func (s *Store) mapFile(room host.Record) string {
	name, _ := room.Field("map").(lua.LString)
	if name == "" || strings.Contains(string(name), "\n") {
		return ""
	}
	if _, ending := splitName(string(name)); slices.Contains(tiledEndings, ending) || s.Files.Has(string(name)) {
		return string(name)
	}
	return ""
}

// NaturalTileSize is the tile size of a game that gives none: that of the Tiled map in which it
// starts, or else of its first. Tiles too small for the built-in art are enlarged by a whole number.
func (s *Store) NaturalTileSize(game host.Record) float64 {
	file := ""
	for r := range host.Records(s.Registered("declared")) {
		if r.Text("kind") == "room" && s.mapFile(r) != "" {
			if file == "" || r.Text("id") == lua.LVAsString(game.Field("start")) {
				file = s.mapFile(r)
			}
		}
	}
	m, err := tiled.Load(s.readAsset, file)
	if err != nil {
		return DefaultTileSize // there is no map, or its room will report it
	}
	side := max(m.TileWidth, m.TileHeight)
	return float64(min(side*((DefaultTileSize+side-1)/side), LargestTile))
}

func (s *Store) readTiled(r host.Record, file string, room *world.Room) (map[string]Marker, error) {
	for _, field := range []string{"tiles", "width"} {
		if r.Field(field) != lua.LNil {
			return nil, s.Mistake(r, field, "%s has no effect on a Tiled map", field).WithHint("remove it")
		}
	}
	m, err := tiled.Load(s.readAsset, file)
	if err != nil {
		return nil, s.fileMistake(r, "map", file, err)
	}
	room.Floor, room.Clear = grid.New(m.Width, m.Height), grid.New(m.Width, m.Height)
	for y := range m.Height {
		for x := range m.Width {
			room.Floor.Set(grid.Point{X: x, Y: y}, !m.Solid(x, y))
			room.Clear.Set(grid.Point{X: x, Y: y}, !m.Solid(x, y))
		}
	}
	room.Backdrop = m.Scaled(s.Stage.TileSize)
	markers := map[string]Marker{}
	for _, place := range m.Places {
		// Objects of one name on one tile are one place.
		found, tile := markers[place.Name], grid.Point{X: place.X, Y: place.Y}
		if found.Count == 0 {
			found.Tile = tile
		}
		if found.Count == 0 || found.Tile != tile {
			found.Count++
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
func (s *Store) paint(r host.Record, room *world.Room) error {
	pictures := map[string]scene.Animation{}
	for _, field := range []string{"background", "foreground"} {
		if name, given := r.Field(field).(lua.LString); given {
			sprite, err := picture.Load(s.readAsset, string(name))
			if err != nil {
				return s.fileMistake(r, field, string(name), err)
			}
			pictures[field] = sprite[""]
		}
	}
	if len(pictures) == 0 {
		return nil
	}
	painting := &picture.Painting{
		Background: pictures["background"], Foreground: pictures["foreground"],
		Size: image.Pt(room.Floor.Size()).Mul(s.Stage.TileSize),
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
