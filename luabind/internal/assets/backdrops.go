package assets

import (
	"image"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"tallow/core/bundle"
	"tallow/core/diag"
	"tallow/core/grid"
	"tallow/core/tiled"
	"tallow/core/world"
	"tallow/luabind/internal/bind"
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
	for _, room := range bind.Fields(s.Registered("rooms")) {
		if r := host.AsRecord(room); s.mapFile(r) != "" {
			if file == "" || r.Text("id") == lua.LVAsString(game.Field("start")) {
				file = s.mapFile(r)
			}
		}
	}
	m, err := s.loadTiled(file, func(*bundle.File) *Picture { return nil })
	if err != nil {
		return DefaultTileSize // there is no map, or its room will report it
	}
	side := max(m.TileWidth, m.TileHeight)
	return float64(min(side*((DefaultTileSize+side-1)/side), LargestTile))
}

// loadTiled calls shown for the file of each image layer that is to be decoded only when it is drawn.
func (s *Store) loadTiled(name string, shown func(*bundle.File) *Picture) (*tiled.Map, error) {
	return tiled.LoadLazily(s.readAsset, name, func(name string, isShown bool) (func() *image.NRGBA, error) {
		file, err := s.Files.File(name)
		if err != nil {
			return nil, err
		}
		var p *Picture
		if isShown {
			p = shown(file)
		} else {
			s.hiddenLayers[file] = true
		}
		return p.still, nil
	})
}

func (s *Store) readTiled(r host.Record, file string, room *world.Room) (*Plan, error) {
	for _, field := range []string{"tiles", "width"} {
		if r.Field(field) != lua.LNil {
			return nil, s.Mistake(r, field, "%s has no effect on a Tiled map", field).WithHint("remove it")
		}
	}
	m, err := s.loadTiled(file, func(layer *bundle.File) *Picture {
		p, err := s.pictureOf(layer)
		s.Note(err)
		s.roomPictures[room.ID] = append(s.roomPictures[room.ID], world.Derived[*Picture]{Constant: p})
		return p
	})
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
	room.Footsteps = s.footsteps(r, m.Width, nil, nil)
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

// MissingFile returns nil if the game has a file of that name.
func (s *Store) MissingFile(name string) *diag.Diagnostic {
	if s.Files.Has(name) {
		return nil
	}
	return diag.At("", 0, "there is no file %q", name).WithHint(diag.Suggest(name, s.Files.Names())).Missing(name)
}
