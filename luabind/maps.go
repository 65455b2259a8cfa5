package luabind

import (
	"cmp"
	"strings"
	"unicode"

	lua "github.com/yuin/gopher-lua"

	"tallow/core/diag"
	"tallow/core/grid"
	"tallow/core/terrain"
	"tallow/core/world"
	"tallow/luabind/internal/sandbox"
)

// defaultCodes are the tiles that a map may use without declaring them.
var defaultCodes = map[string]string{"#": "wall", ".": "floor", " ": "void", "w4": "wall", "f3": "floor", "q0": "void"}

// A layout is a map being read: its cells index tiles.
type layout struct {
	width, height int
	cells         []uint16
	tiles         []terrain.Tile
	markers       map[string]marker
	// codes maps the room's and the game's characters or codes to tiles' names.
	codes   map[string]string
	indexes map[string]uint16
}

// readMap gives the room its floor and backdrop, and returns its markers.
func (g *Game) readMap(r record, gameTiles lua.LValue, room *world.Room) (markers map[string]marker, err error) {
	if file := g.mapFile(r); file != "" {
		markers, err = g.readTiled(r, file, room)
	} else {
		markers, err = g.readLayout(r, gameTiles, room)
	}
	if err == nil {
		g.note(g.paint(r, room))
	}
	return markers, err
}

func (g *Game) readLayout(r record, gameTiles lua.LValue, room *world.Room) (map[string]marker, error) {
	l := &layout{markers: map[string]marker{}, codes: map[string]string{}, indexes: map[string]uint16{}}
	for _, codes := range []lua.LValue{gameTiles, r.field("tiles")} {
		for code, name := range fieldsOf(codes) {
			if _, known := g.tiles[name.String()]; !known {
				return nil, g.mistake(r, "tiles", "tiles: there is no tile %q", name.String()).WithHint(g.tileHint(name.String()))
			}
			l.codes[code.String()] = name.String()
		}
	}
	var err error
	if rows, ok := r.field("map").(lua.LString); ok {
		err = g.readRows(r, l, string(rows))
	} else {
		err = g.readCodes(r, l)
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
	room.Backdrop = terrain.New(l.width, l.height, g.stage.TileSize, l.cells, l.tiles)
	return l.markers, nil
}

func (g *Game) tileHint(name string) string {
	names := sortedKeys(g.tiles)
	return cmp.Or(diag.Suggest(name, names), "the tiles are "+strings.Join(names, ", "))
}

func (g *Game) sized(r record, l *layout, width, height int) error {
	switch {
	case width == 0 || height == 0:
		return g.mistake(r, "map", "the map is empty").WithHint(`draw it with "#" for wall and "." for floor`)
	case width > grid.MaxSide || height > grid.MaxSide:
		return g.mistake(r, "map", "the map is %dx%d tiles, and the limit is %[3]dx%[3]d", width, height, grid.MaxSide)
	}
	l.width, l.height, l.cells = width, height, make([]uint16, 0, width*height)
	return nil
}

// addCell appends the cell for a code, and reports whether that names a tile.
func (g *Game) addCell(l *layout, code string) bool {
	index, seen := l.indexes[code]
	if !seen {
		tile, known := g.tile(cmp.Or(l.codes[code], defaultCodes[code]))
		if !known {
			return false
		}
		index, l.tiles = uint16(len(l.tiles)), append(l.tiles, tile)
		l.indexes[code] = index
	}
	l.cells = append(l.cells, index)
	return true
}

// addMarker appends a named cell. It lies on whatever "." is, unless it has a tile of its own.
func (g *Game) addMarker(l *layout, name string) {
	m, seen := l.markers[name]
	if !seen {
		m.tile = grid.Point{X: len(l.cells) % l.width, Y: len(l.cells) / l.width}
	}
	m.count++
	l.markers[name] = m
	if !g.addCell(l, name) {
		g.addCell(l, ".")
	}
}

func (g *Game) readRows(r record, l *layout, text string) error {
	rows, width := grid.Rows(text), 0
	for y, row := range rows {
		rows[y] = []rune(strings.TrimRightFunc(string(row), unicode.IsSpace))
		width = max(width, len(rows[y]))
	}
	if err := g.sized(r, l, width, len(rows)); err != nil {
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
				return g.mistake(r, "map", "the map has a tab at %d,%d", x+1, y+1).WithHint("indent every row alike, and use spaces for nothing")
			}
			if unicode.IsSpace(c) {
				c = ' '
			}
			if code := string(c); code == startMarker || !g.addCell(l, code) {
				g.addMarker(l, code)
			}
		}
	}
	return nil
}

func (g *Game) readCodes(r record, l *layout) error {
	list, _ := r.field("map").(*lua.LTable)
	width := int(g.bounded(r, "width", r.field("width"), 1, 1<<20, float64(defaultView.X)))
	count := list.Len()
	if row := lua.LVAsString(list.RawGetInt(1)); len(row) > 2 && strings.Trim(row, "#.@ ") == "" && l.codes[row] == "" {
		return g.mistake(r, "map", "a list is one tile code to an entry, and %q looks like a row", row).
			WithHint("write the rows as one string: map = [[ ... ]]")
	}
	if count%width != 0 {
		return g.mistake(r, "map", "the map's %d codes do not fill rows of %d: the last row has %d", count, width, count%width).
			WithHint("add the missing codes, or set width")
	}
	if err := g.sized(r, l, width, count/width); err != nil {
		return err
	}
	for item := range listOf(list) {
		code := lua.LVAsString(item)
		if _, named := g.tiles[code]; named && l.codes[code] == "" {
			l.codes[code] = code
		}
		if code == startMarker {
			g.addMarker(l, code)
		} else if !g.addCell(l, code) {
			hint := cmp.Or(diag.Suggest(code, sortedKeys(l.codes)), `say what it is: tiles = { ["`+code+`"] = "floor" }`)
			shown := sandbox.Describe(item)
			if item.Type() == lua.LTString {
				shown = `"` + code + `"`
			}
			return g.mistake(r, "map", "unknown tile %s at %d,%d", shown, len(l.cells)%width+1, len(l.cells)/width+1).WithHint(hint)
		}
	}
	return nil
}
