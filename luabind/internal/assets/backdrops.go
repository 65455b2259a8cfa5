package assets

import (
	"cmp"
	"image"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"tallow/core/diag"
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

func (s *Store) readTiled(r host.Record, file string, room *world.Room) (*Plan, error) {
	for _, field := range []string{"tiles", "width"} {
		if r.Field(field) != lua.LNil {
			return nil, s.Mistake(r, field, "%s has no effect on a Tiled map", field).WithHint("remove it")
		}
	}
	m, err := tiled.Load(s.readAsset, file)
	if err != nil {
		return nil, s.fileMistake(r, "map", file, err)
	}
	s.Warn(m.Warnings)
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
	return &Plan{
		Markers: markers,
		Tiles: func(name string) (tiles []grid.Point) {
			for _, p := range m.Under(name) {
				tiles = append(tiles, grid.Point(p))
			}
			return tiles
		},
		Shapes: func(name string) [][]image.Point { return m.Outlines(name, s.Stage.TileSize) },
	}, nil
}

// paintedTerrain still tells how things fit its walls.
type paintedTerrain struct {
	*picture.Painting
	walls *terrain.Map
}

func (p paintedTerrain) Doorway(x, y int) string { return p.walls.Doorway(x, y) }

// paint adds a room's background and foreground. A background takes the place of tiles drawn in
// characters, which then only say where to walk; a Tiled map's visible layers lie over it.
func (s *Store) paint(r host.Record, room *world.Room) {
	background, foreground, tiles := s.pictureIn(r, "background"), s.pictureIn(r, "foreground"), room.Backdrop
	size := image.Pt(room.Floor.Size()).Mul(s.Stage.TileSize)
	if room.Backdrop = painted(tiles, size, background.Constant, foreground.Constant); background.Func == nil && foreground.Func == nil {
		return
	}
	made := map[[2]*Picture]scene.Backdrop{}
	room.Painted.Func = func() (scene.Backdrop, error) {
		pair := [2]*Picture{background.In(s.World), foreground.In(s.World)}
		if made[pair] == nil {
			made[pair] = painted(tiles, size, pair[0], pair[1])
		}
		return made[pair], nil
	}
}

// pictureIn binds a field that names an image, or with false none.
func (s *Store) pictureIn(r host.Record, field string) world.Derived[*Picture] {
	read := func(v lua.LValue) (p *Picture, err error) {
		if lua.LVAsBool(v) {
			p, err = s.Deferred(r, field, v.String())
		}
		return p, err
	}
	if r.Field(field).Type() != lua.LTFunction {
		p, err := read(r.Field(field))
		s.Note(err)
		return world.Derived[*Picture]{Constant: p}
	}
	name := host.Derive(s.Host, r, field, r.Field(field), func(v lua.LValue) (lua.LValue, *diag.Diagnostic) { return v, nil })
	return world.Derived[*Picture]{Func: func() (*Picture, error) { return read(cmp.Or(name.In(s.World), lua.LNil)) }}
}

// MissingFile returns nil if the game has a file of that name.
func (s *Store) MissingFile(name string) *diag.Diagnostic {
	if s.Files.Has(name) {
		return nil
	}
	return diag.At("", 0, "there is no file %q", name).WithHint(diag.Suggest(name, s.Files.Names())).Missing(name)
}

func painted(tiles scene.Backdrop, size image.Point, background, foreground *Picture) scene.Backdrop {
	if background == nil && foreground == nil {
		return tiles
	}
	painting := &picture.Painting{Size: size}
	if background != nil {
		painting.Background = background.Frames()
	}
	if foreground != nil {
		painting.Foreground = foreground.Frames()
	}
	switch walls, isTerrain := tiles.(*terrain.Map); {
	case !isTerrain:
		painting.Tiles = tiles
	case background == nil:
		painting.Tiles = walls
		return paintedTerrain{painting, walls}
	}
	return painting
}
