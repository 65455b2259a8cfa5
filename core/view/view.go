// Package view draws a world as the player sees it, and says what lies under the pointer.
//
// A View holds only appearance (a walk's phase, fog that is still lifting), keyed by name, so it
// carries on across a reload. It never changes the world.
package view

import (
	"cmp"
	"image"
	"image/color"
	"math"
	"slices"

	"tallow/core/grid"
	"tallow/core/scene"
	"tallow/core/world"
)

// ink is the colour of darkness: of fog, fades and what lies outside a room.
var ink = color.NRGBA{R: 0x1a, G: 0x14, B: 0x23, A: 0xff}

// Sprites finds a sprite by name, or returns nil.
type Sprites func(name string) scene.Sprite

// A View shows the hero's room. The zero value is ready for use.
type View struct {
	// Width, if it is more than the stage's Size, widens the picture to that many pixels.
	Width int

	world *world.World
	// room and revision are those for which cast was derived.
	room     *world.Room
	revision int
	ticks    int

	cast    []*actor
	actors  map[string]*actor
	bodies  []*world.Body
	figures []Figure
	// window is the part of the room on screen, in its pixels.
	window image.Rectangle
	// backdrop is the room's, as it is painted now.
	backdrop scene.Backdrop
	// appointments are where those with schedules were when cast was derived.
	appointments map[*world.Body]world.Spot
	mist         mist
	sky          sky
	standing     standing
	hearing
}

// Size returns the size of the picture of a stage's world, in pixels.
func Size(stage *world.Stage) image.Point {
	return image.Pt(stage.View.X, stage.View.Y).Mul(stage.TileSize)
}

// Tick moves the picture on by one tick, after the world's own.
func (v *View) Tick(w *world.World, sprites Sprites) {
	v.ticks++
	v.update(w, sprites, true)
}

// Update takes up what has changed in w, with no time passing.
func (v *View) Update(w *world.World, sprites Sprites) {
	v.update(w, sprites, false)
}

func (v *View) update(w *world.World, sprites Sprites, tick bool) {
	room := w.Room()
	// Undo, a load and a reload bring a new world: a cut, with nothing easing across it.
	cut := w != v.world || room != v.room
	changed := cut || w.Revision() != v.revision || slices.ContainsFunc(v.cast, (*actor).gone)
	v.world, v.room, v.revision = w, room, w.Revision()
	if cut {
		v.cast, v.bodies, v.figures = nil, nil, nil // Their spare room would keep old versions of the game alive.
		clear(v.actors)
		clear(v.appointments)
	}
	if changed {
		v.backdrop, v.sky = cmp.Or(room.Painted.In(w), room.Backdrop), skyOf(w, sprites)
		v.recast(sprites)
		v.listen()
	}
	for _, a := range v.cast {
		a.follow(w, tick)
	}
	if tick {
		v.tread()
	}
	v.aim()
	v.makeWay(tick, cut)
	v.mist.update(v, changed, cut, tick)
	v.arrange()
	_ = w.Fault() // The story finds a failing function itself; drawing must not pin it on the next action.
}

// Draw adds the picture to frame. floor is drawn over the tiles and under everything that stands on them.
func (v *View) Draw(frame *scene.Frame, floor scene.List) {
	frame.Ground.Fill(0, 0, float32(frame.Width), float32(frame.Height), ink)
	backdrop := v.backdrop
	if backdrop != nil {
		backdrop.Below(&frame.Ground, v.window, v.ticks)
	}
	frame.World = append(frame.World, floor...)
	v.drawFigures(&frame.World)
	if backdrop != nil {
		backdrop.Above(&frame.World, v.window, v.ticks)
	}
	v.drawWeather(&frame.World)
	v.drawTint(&frame.World)
	v.mist.draw(&frame.World, v.window, v.world.Stage.TileSize)

	width, height := float32(v.window.Dx()), float32(v.window.Dy())
	if fade := v.world.Show.Fade(); fade > 0 {
		dark := ink
		dark.A = uint8(math.Round(min(fade, 1) * 255))
		frame.World.Fill(0, 0, width, height, dark)
	}
	frame.World.Fill(0, height, width, float32(frame.Height)-height, ink)
}

// Window returns the part of the room that is on screen, in the room's pixels.
func (v *View) Window() image.Rectangle { return v.window }

// TileAt returns the tile under a pixel of the picture. It may lie outside the room.
func (v *View) TileAt(p image.Point) grid.Point {
	p, size := p.Add(v.window.Min), v.world.Stage.TileSize
	return grid.Point{X: floorDiv(p.X, size), Y: floorDiv(p.Y, size)}
}

// Hidden reports whether fog shows nothing of a tile.
func (v *View) Hidden(tile grid.Point) bool { return v.mist.covers(tile, layerUnknown) }

func floorDiv(a, b int) int {
	if a < 0 {
		a -= b - 1
	}
	return a / b
}

func round(v float64) int { return int(math.Floor(v + 0.5)) }
