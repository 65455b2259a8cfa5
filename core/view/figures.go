package view

import (
	"cmp"
	"image"
	"math"
	"slices"

	"tallow/core/scene"
	"tallow/core/world"
)

// A Figure is a body as it is drawn. Its places are in pixels of the picture.
type Figure struct {
	Body *world.Body
	// Tile is the square that it stands on, and Box the bounds of that and its sprite.
	Tile, Box image.Rectangle

	cel    scene.Cel
	corner image.Point
	layer  int
}

// Among bodies on one row, the layers are drawn in this order.
const (
	layerFlat = iota // rugs, plates, stairs: whatever can be walked over
	layerSolid
	layerItem
	layerWalker
)

func (v *View) figure(a *actor) Figure {
	size := v.world.Stage.TileSize
	feet := a.feet(size).Sub(v.window.Min)
	f := Figure{Body: a.body, cel: a.cel(&v.world.Show, v.ticks)}
	f.Tile = image.Rect(feet.X-size/2, feet.Y-size, feet.X-size/2+size, feet.Y)
	f.corner = feet.Sub(image.Pt(f.cel.Source.Dx()/2, f.cel.Source.Dy())).Add(a.body.Offset)
	f.Box = f.Tile.Union(image.Rectangle{Min: f.corner, Max: f.corner.Add(f.cel.Source.Size())})
	switch {
	case a.body.Walker != nil:
		f.layer = layerWalker
	case a.body.Kind == "item":
		f.layer = layerItem
	case a.solid:
		f.layer = layerSolid
	}
	return f
}

// depth orders figures from back to front. What is flat, or lies about, is under anyone stepping onto it.
func (f *Figure) depth() int {
	if f.layer == layerFlat && f.Box.Dy() <= f.Tile.Dy() {
		return f.Tile.Min.Y
	}
	return f.Tile.Max.Y
}

func (v *View) arrange() {
	picture := image.Rectangle{Max: v.window.Size()}
	// No sprite is looked at for bodies farther off than this; it keeps a crowded room's cost to that of its view.
	near := v.window.Inset(-max(v.window.Dx(), v.window.Dy()))
	v.figures = v.figures[:0]
	for _, a := range v.cast {
		if !a.feet(v.world.Stage.TileSize).In(near) || a != v.hero() && !v.shows(a) {
			continue
		}
		if f := v.figure(a); f.Box.Overlaps(picture) {
			v.figures = append(v.figures, f)
		}
	}
	slices.SortStableFunc(v.figures, func(a, b Figure) int {
		return cmp.Or(cmp.Compare(a.depth(), b.depth()), cmp.Compare(a.layer, b.layer))
	})
}

// shows reports whether fog lets a be drawn: it is in sight, or scenery where the hero has been.
func (v *View) shows(a *actor) bool {
	if a.body.Walker == nil && a.body.Kind != "item" {
		return !v.mist.covers(a.tile(), layerUnknown)
	}
	return !v.mist.covers(a.tile(), layerUnseen)
}

// Figures returns what is on screen, from back to front. It is valid until the next Tick or Update.
func (v *View) Figures() []Figure { return v.figures }

// FigureOf returns where b is, on screen or off it, if it is in the room.
func (v *View) FigureOf(b *world.Body) (Figure, bool) {
	if a := v.actors[b.ID]; a != nil {
		return v.figure(a), true
	}
	return Figure{}, false
}

// usable reports whether the player can point at a figure: it is not the hero, and is in sight or an exit.
func (v *View) usable(f *Figure) bool {
	a := v.actors[f.Body.ID]
	return a != v.hero() && (f.Body.Kind == "exit" || !v.mist.covers(a.tile(), layerUnseen))
}

// Usable returns the bodies on screen that the player can point at, from left to right,
// and the index of the one nearest to the hero, or -1.
func (v *View) Usable() (bodies []*world.Body, nearest int) {
	for i := range v.figures {
		if v.usable(&v.figures[i]) {
			bodies = append(bodies, v.figures[i].Body)
		}
	}
	pose := func(b *world.Body) world.Pose { return v.actors[b.ID].pose }
	slices.SortStableFunc(bodies, func(a, b *world.Body) int { return cmp.Compare(pose(a).X, pose(b).X) })
	distance := func(i int) float64 {
		return math.Hypot(pose(bodies[i]).X-v.hero().pose.X, pose(bodies[i]).Y-v.hero().pose.Y)
	}
	nearest = len(bodies) - 1
	for i := range bodies {
		if distance(i) < distance(nearest) {
			nearest = i
		}
	}
	return bodies, nearest
}

// At returns the usable body at a pixel: the foremost whose sprite is solid there, else whose tile
// it is or whose sprite has a gap there.
func (v *View) At(p image.Point) *world.Body {
	if !p.In(image.Rectangle{Max: v.window.Size()}) {
		return nil
	}
	var onTile *world.Body
	for i := range slices.Backward(v.figures) {
		f := &v.figures[i]
		if !p.In(f.Box) || !v.usable(f) {
			continue
		}
		if f.solid(p, p.X) {
			return f.Body
		}
		if onTile == nil && (p.In(f.Tile) || f.solid(p, f.Box.Min.X) && f.solid(p, f.Box.Max.X)) {
			onTile = f.Body
		}
	}
	return onTile
}

// solid reports whether the sprite has a solid pixel on the way from p along its row to x.
func (f *Figure) solid(p image.Point, x int) bool {
	const opaque = 200 // above any shadow or glow
	span := image.Rect(min(p.X, x), p.Y, max(p.X, x)+1, p.Y+1).Sub(f.corner).Add(f.cel.Source.Min).Intersect(f.cel.Source)
	for x := span.Min.X; x < span.Max.X; x++ {
		if f.cel.Image.NRGBAAt(x, span.Min.Y).A >= opaque {
			return true
		}
	}
	return false
}
