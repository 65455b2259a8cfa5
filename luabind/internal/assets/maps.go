package assets

import (
	"cmp"
	"image"
	"maps"
	"slices"
	"strings"
	"unicode"

	lua "github.com/yuin/gopher-lua"

	"tallow/core/diag"
	"tallow/core/grid"
	"tallow/core/terrain"
	"tallow/core/world"
	"tallow/luabind/internal/bind"
	"tallow/luabind/internal/host"
	"tallow/luabind/internal/sandbox"
)

// defaultCodes are the tiles that a map may use without declaring them.
var defaultCodes = map[string]string{"#": "wall", ".": "floor", " ": "void", "w4": "wall", "f3": "floor", "q0": "void"}

// defaultRow is the number of codes in a row of a map given as a list.
const defaultRow = 15

// A layout is a map being read: its cells index tiles.
type layout struct {
	width, height int
	cells         []uint16
	tiles         []terrain.Tile
	footsteps     []world.Sounds
	markers       map[string]Marker
	// codes maps the room's and the game's characters or codes to tiles' names.
	codes   map[string]string
	indexes map[string]uint16
}

// A Plan is what a room's map names.
type Plan struct {
	Markers map[string]Marker
	// Tiles returns all those that have a character or a code, or that lie under Tiled's shapes of that name.
	Tiles func(name string) []grid.Point
	// Shapes returns the outlines of Tiled's shapes of that name, in the room's pixels.
	Shapes func(name string) [][]image.Point
}

// ReadMap gives the room its floor and backdrop, and returns its plan.
func (s *Store) ReadMap(r host.Record, gameTiles lua.LValue, room *world.Room) (plan *Plan, err error) {
	if file := s.mapFile(r); file != "" {
		plan, err = s.readTiled(r, file, room)
	} else {
		plan, err = s.readLayout(r, gameTiles, room)
	}
	if err == nil {
		s.paint(r, room)
	}
	return plan, err
}

func (s *Store) readLayout(r host.Record, gameTiles lua.LValue, room *world.Room) (*Plan, error) {
	l := &layout{markers: map[string]Marker{}, codes: map[string]string{}, indexes: map[string]uint16{}}
	for _, codes := range []lua.LValue{gameTiles, r.Field("tiles")} {
		for code, name := range bind.Fields(codes) {
			if _, known := s.tiles[name.String()]; !known {
				return nil, s.Mistake(r, "tiles", "tiles: there is no tile %q", name.String()).WithHint(s.tileHint(name.String()))
			}
			l.codes[code.String()] = name.String()
		}
	}
	var err error
	if rows, ok := r.Field("map").(lua.LString); ok {
		err = s.readRows(r, l, string(rows))
	} else {
		err = s.readCodes(r, l)
	}
	if err != nil {
		return nil, err
	}
	room.Floor, room.Clear = grid.New(l.width, l.height), grid.New(l.width, l.height)
	for i, cell := range l.cells {
		if tile := &l.tiles[cell]; tile.Solid || tile.Opaque {
			p := grid.Point{X: i % l.width, Y: i / l.width}
			room.Floor.Set(p, !tile.Solid)
			room.Clear.Set(p, !tile.Opaque)
		}
	}
	room.Footsteps = s.footsteps(r, l.width, l.cells, l.footsteps)
	room.Backdrop = terrain.New(l.width, l.height, s.Stage.TileSize, l.cells, l.tiles)
	tiles := func(name string) []grid.Point { return tilesNamed(r.Field("map"), l.width, name) }
	return &Plan{Markers: l.markers, Tiles: tiles, Shapes: func(string) [][]image.Point { return nil }}, nil
}

// tilesNamed finds a character in a map's rows, or a code in its list.
func tilesNamed(source lua.LValue, width int, name string) (tiles []grid.Point) {
	if rows, ok := source.(lua.LString); ok {
		for y, row := range grid.Rows(string(rows)) {
			for x, c := range row[:min(len(row), width)] {
				if string(c) == name {
					tiles = append(tiles, grid.Point{X: x, Y: y})
				}
			}
		}
	}
	for i, code := range bind.Strings(source) {
		if code == name {
			tiles = append(tiles, grid.Point{X: i % width, Y: i / width})
		}
	}
	return tiles
}

func (s *Store) tileHint(name string) string {
	names := slices.Sorted(maps.Keys(s.tiles))
	return cmp.Or(diag.Suggest(name, names), "the tiles are "+strings.Join(names, ", "))
}

func (s *Store) sized(r host.Record, l *layout, width, height int) error {
	switch {
	case width == 0 || height == 0:
		return s.Mistake(r, "map", "the map is empty").WithHint(`draw it with "#" for wall and "." for floor`)
	case width > grid.MaxSide || height > grid.MaxSide:
		return s.Mistake(r, "map", "the map is %dx%d tiles, and the limit is %[3]dx%[3]d", width, height, grid.MaxSide)
	}
	l.width, l.height, l.cells = width, height, make([]uint16, 0, width*height)
	return nil
}

// addCell appends the cell for a code, and reports whether that names a tile.
func (s *Store) addCell(l *layout, code string) bool {
	index, seen := l.indexes[code]
	if !seen {
		name := cmp.Or(l.codes[code], defaultCodes[code])
		tile, known := s.tile(name)
		if !known {
			return false
		}
		index, l.tiles = uint16(len(l.tiles)), append(l.tiles, tile)
		l.indexes[code], l.footsteps = index, append(l.footsteps, s.tileFootsteps(name))
	}
	l.cells = append(l.cells, index)
	return true
}

// addMarker appends a named cell. It lies on whatever "." is, unless it has a tile of its own.
func (s *Store) addMarker(l *layout, name string) {
	m, seen := l.markers[name]
	if !seen {
		m.Tile = grid.Point{X: len(l.cells) % l.width, Y: len(l.cells) / l.width}
	}
	m.Count++
	l.markers[name] = m
	if !s.addCell(l, name) {
		s.addCell(l, ".")
	}
}

func (s *Store) readRows(r host.Record, l *layout, text string) error {
	rows, width := grid.Rows(text), 0
	for y, row := range rows {
		for len(row) > 0 && unicode.IsSpace(row[len(row)-1]) {
			row = row[:len(row)-1]
		}
		rows[y], width = row, max(width, len(row))
	}
	if err := s.sized(r, l, width, len(rows)); err != nil {
		return err
	}
	for y, row := range rows {
		for x := range width {
			if x > 0 && x < len(row) && row[x] == row[x-1] && (row[x] == '#' || row[x] == '.') {
				l.cells = append(l.cells, l.cells[len(l.cells)-1]) // most of any map, with no look-up
				continue
			}
			c := ' '
			if x < len(row) {
				c = row[x]
			}
			if c == '\t' {
				return s.Mistake(r, "map", "the map has a tab at %d,%d", x+1, y+1).WithHint("indent every row alike, and use spaces for nothing")
			}
			if unicode.IsSpace(c) {
				c = ' '
			}
			if code := string(c); code == StartMarker || !s.addCell(l, code) {
				s.addMarker(l, code)
			}
		}
	}
	return nil
}

func (s *Store) readCodes(r host.Record, l *layout) error {
	list, _ := r.Field("map").(*lua.LTable)
	width := int(s.Bounded(r, "width", r.Field("width"), 1, 1<<20, defaultRow))
	count := list.Len()
	if row := lua.LVAsString(list.RawGetInt(1)); len(row) > 2 && strings.Trim(row, "#.@ ") == "" && l.codes[row] == "" {
		return s.Mistake(r, "map", "a list is one tile code to an entry, and %q looks like a row", row).
			WithHint("write the rows as one string: map = [[ ... ]]")
	}
	if count%width != 0 {
		return s.Mistake(r, "map", "the map's %d codes do not fill rows of %d: the last row has %d", count, width, count%width).
			WithHint("add the missing codes, or set width")
	}
	if err := s.sized(r, l, width, count/width); err != nil {
		return err
	}
	for item := range bind.List(list) {
		code := lua.LVAsString(item)
		if _, named := s.tiles[code]; named && l.codes[code] == "" {
			l.codes[code] = code
		}
		if code == StartMarker {
			s.addMarker(l, code)
		} else if !s.addCell(l, code) {
			hint := cmp.Or(diag.Suggest(code, slices.Sorted(maps.Keys(l.codes))), `say what it is: tiles = { ["`+code+`"] = "floor" }`)
			shown := sandbox.Describe(item)
			if item.Type() == lua.LTString {
				shown = `"` + code + `"`
			}
			return s.Mistake(r, "map", "unknown tile %s at %d,%d", shown, len(l.cells)%width+1, len(l.cells)/width+1).WithHint(hint)
		}
	}
	return nil
}

// StartMarker is where the hero begins.
const StartMarker = "@"

// A Marker is a named place on a map: the first of Count with that name.
type Marker struct {
	Tile  grid.Point
	Count int
}
