package world

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"tallow/core/fog"
	"tallow/core/grid"
)

// dimBand is how far half light reaches beyond a lamp's radius, in tiles.
const dimBand = 2

type lamp struct {
	tile   grid.Point
	radius float64
	held   bool
}

// Vision is what the hero sees at one moment. It is valid only inside Survey.
type Vision struct {
	Fog   Fog
	clear *grid.Grid
	eye   grid.Point
	lamps []lamp
}

// Survey calls look with the hero's vision. look must not run scripts.
func (w *World) Survey(look func(Vision)) { w.look(w.Tile, look) }

// SurveyFrom is Survey with the hero at eye, for drawing one who is on the way.
func (w *World) SurveyFrom(eye grid.Point, look func(Vision)) {
	w.look(func() grid.Point { return eye }, look)
}

// look asks for the eye only under fog, since a Tracer notes every read.
func (w *World) look(eye func() grid.Point, look func(Vision)) {
	room := w.Room()
	v := Vision{Fog: room.Fog.In(w), clear: room.Clear}
	if !v.Fog.On {
		look(v)
		return
	}
	v.eye = eye()
	for _, b := range w.Stage.lamps {
		bearer := cmp.Or(w.Holder(b), b)
		if w.RoomOf(bearer) != room.ID || !w.shows(b) || bearer != b && !w.shows(bearer) {
			continue
		}
		switch radius := b.Light.In(w); {
		case radius <= 0:
		case bearer == w.Hero():
			v.lamps = append(v.lamps, lamp{v.eye, radius, true})
		default:
			for _, tile := range w.Tiles(bearer) {
				v.lamps = append(v.lamps, lamp{tile, radius, false})
			}
		}
	}
	if v.Fog.Walls || len(v.lamps) > 0 {
		screens := w.screens(room)
		defer screens.undo()
	}
	look(v)
}

// shows reports whether b is Shown. The hero always is.
func (w *World) shows(b *Body) bool { return b == w.Hero() || b.Shown.In(w) }

// screens marks the room's opaque bodies as walls.
func (w *World) screens(room *Room) marks {
	var closed []grid.Point
	for _, b := range w.candidates(room) {
		if !b.Opaque.Never() && w.isIn(b, room) && b.Opaque.In(w) {
			closed = append(closed, w.Tiles(b)...)
		}
	}
	m := marks{grid: room.Clear}
	for _, tile := range closed {
		m.set(tile, false)
	}
	return m
}

// From returns the vision that the hero would have at eye. v must not be used afterwards.
func (v Vision) From(eye grid.Point) Vision {
	v.eye = eye
	for i := range v.lamps {
		if v.lamps[i].held {
			v.lamps[i].tile = eye
		}
	}
	return v
}

// Range returns a distance beyond which nothing can be seen, if there is one.
func (v Vision) Range() (tiles float64, bounded bool) {
	tiles = max(v.Fog.Clear, v.Fog.Dim)
	for _, l := range v.lamps {
		if !l.held {
			return 0, false
		}
		tiles = max(tiles, l.radius+dimBand)
	}
	return tiles, v.Fog.On
}

// At returns how dark a tile is.
func (v Vision) At(p grid.Point) fog.Level {
	if !v.Fog.On {
		return fog.Clear
	}
	level := band(v.eye, p, v.Fog.Clear, v.Fog.Dim)
	for _, l := range v.lamps {
		if lit := band(l.tile, p, l.radius, l.radius+dimBand); lit < level && fog.Visible(v.clear, l.tile, p) {
			level = lit
		}
	}
	if level != fog.Black && v.Fog.Walls && !fog.Visible(v.clear, v.eye, p) {
		return fog.Black
	}
	return level
}

func band(a, b grid.Point, clearBelow, dimBelow float64) fog.Level {
	switch d := distanceSquared(a, b); {
	case d < clearBelow*clearBelow:
		return fog.Clear
	case d < dimBelow*dimBelow:
		return fog.Half
	}
	return fog.Black
}

// InSight reports whether b is shown in the hero's room and not in black fog.
// Whoever sees the hero is in sight, however dark it is.
func (w *World) InSight(b *Body) bool {
	if w.memory().sighted(b) {
		return true
	}
	if !w.isIn(b, w.Room()) {
		return false
	}
	tiles, lit := w.Tiles(b), false
	w.Survey(func(v Vision) {
		lit = slices.ContainsFunc(tiles, func(p grid.Point) bool { return v.At(p) != fog.Black })
	})
	return lit || w.Sees(b)
}

// Sees reports whether the guard b has the hero in sight.
func (w *World) Sees(b *Body) bool {
	room := w.Room()
	if b.Walker == nil || b.Walker.Sight <= 0 || !w.isIn(b, room) {
		return false
	}
	from, to := w.tileOf(b), w.Tile()
	if distanceSquared(from, to) > b.Walker.Sight*b.Walker.Sight {
		return false
	}
	screens := w.screens(room)
	defer screens.undo()
	return fog.Visible(room.Clear, from, to)
}

// Explored tiles are kept in square blocks, a hexadecimal digit to four tiles, so that a step in a
// huge room rewrites little.
const (
	blockSide = 16
	hexDigits = "0123456789abcdef"
)

func exploredKey(room *Room, p grid.Point) Key {
	return Key{spaceExplored, string(appendBlockName(nil, room, p))}
}

func appendBlockName(name []byte, room *Room, p grid.Point) []byte {
	name = strconv.AppendInt(append(append(name, room.ID...), '.'), int64(p.X/blockSide), 10)
	return strconv.AppendInt(append(name, ','), int64(p.Y/blockSide), 10)
}

func exploredBit(p grid.Point) (digit, mask int) {
	n := p.Y%blockSide*blockSide + p.X%blockSide
	return n / 4, 1 << (n % 4)
}

func (w *World) exploredBlock(key Key) string {
	if block, _ := w.vars[key].(string); len(block) == blockSide*blockSide/4 {
		return block
	}
	return noneExplored
}

var noneExplored = strings.Repeat("0", blockSide*blockSide/4)

// Explored reports whether the hero has seen a tile of the room while its fog remembered.
func (w *World) Explored(room *Room, p grid.Point) bool {
	if !room.Floor.Inside(p) {
		return false
	}
	digit, mask := exploredBit(p)
	// Every tile on screen is asked about, so the key is made without allocating.
	block, _ := w.vars[Key{spaceExplored, string(appendBlockName(make([]byte, 0, 64), room, p))}].(string)
	return len(block) == len(noneExplored) && max(0, strings.IndexByte(hexDigits, block[digit]))&mask != 0
}

// Explore remembers what the hero sees now, if the room's fog asks for that.
func (w *World) Explore() {
	if w.Traced() || !w.Room().Fog.In(w).Remember {
		return
	}
	room := w.Room()
	width, height := room.Floor.Size()
	w.Survey(func(v Vision) {
		onScreen := max(w.Stage.View.X, w.Stage.View.Y, 2*blockSide)
		reach := min(int(max(v.Fog.Clear, v.Fog.Dim)), onScreen)
		if len(v.lamps) > 0 {
			reach = onScreen
		}
		for y := max(0, v.eye.Y-reach) / blockSide * blockSide; y <= min(height-1, v.eye.Y+reach); y += blockSide {
			for x := max(0, v.eye.X-reach) / blockSide * blockSide; x <= min(width-1, v.eye.X+reach); x += blockSide {
				w.exploreBlock(room, v, grid.Point{X: x, Y: y})
			}
		}
	})
}

func (w *World) exploreBlock(room *Room, v Vision, corner grid.Point) {
	key := exploredKey(room, corner)
	before := w.exploredBlock(key)
	block := []byte(before)
	for n := range blockSide * blockSide {
		p := grid.Point{X: corner.X + n%blockSide, Y: corner.Y + n/blockSide}
		digit, mask := exploredBit(p)
		bits := max(0, strings.IndexByte(hexDigits, block[digit]))
		if bits&mask == 0 && room.Floor.Inside(p) && v.At(p) != fog.Black {
			block[digit] = hexDigits[bits|mask]
		}
	}
	if string(block) != before {
		w.Set(key, string(block))
	}
}
