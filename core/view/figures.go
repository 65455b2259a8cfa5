package view

import (
	"cmp"
	"image"
	"math"
	"slices"

	"tallow/core/grid"
	"tallow/core/scene"
	"tallow/core/world"
)

// A Figure is a body as it is drawn. Its places are in pixels of the picture.
type Figure struct {
	Body *world.Body
	// Tile is the bounds of the tiles that it stands on, and Box those of that, its sprite and its hotspot.
	Tile, Box image.Rectangle

	cel    scene.Cel
	corner image.Point
	layer  int
	// shift takes its hotspot from the room to the picture.
	shift image.Point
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
	if a.tiles != nil {
		f.Tile = image.Rectangle{Min: a.spread.Min.Mul(size), Max: a.spread.Max.Mul(size)}.Sub(v.window.Min)
	}
	f.corner = feet.Sub(image.Pt(f.cel.Source.Dx()/2, f.cel.Source.Dy())).Add(a.body.Offset)
	f.Box = f.Tile.Union(image.Rectangle{Min: f.corner, Max: f.corner.Add(f.cel.Source.Size())})
	if a.body.Hotspot != nil {
		f.shift = image.Point(a.tile()).Sub(image.Point(a.body.Home.Tile)).Mul(size).Sub(v.window.Min)
		f.Box = Extent(a.body.Hotspot).Add(f.shift).Union(image.Rectangle{Min: f.corner, Max: f.corner.Add(f.cel.Source.Size())})
	}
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
	if f.Body.Flat {
		return math.MinInt32 + f.Tile.Min.Y
	}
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
		if far := a.tiles == nil && a.body.Hotspot == nil && !a.feet(v.world.Stage.TileSize).In(near); far || a != v.hero() && !v.shows(a) {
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
		return !v.hides(a, layerUnknown)
	}
	return !v.hides(a, layerUnseen)
}

// hides reports whether a layer of fog covers all of a's tiles.
func (v *View) hides(a *actor, layer int) bool {
	return v.mist.covers(a.tile(), layer) && !slices.ContainsFunc(a.tiles, func(p grid.Point) bool { return !v.mist.covers(p, layer) })
}

// Figures returns what is on screen, from back to front. It is valid until the next Tick or Update.
func (v *View) Figures() []Figure { return v.figures }

// FigureOf returns where b is, on screen or off it, if it is in the room. The Box of what is wide is the part on screen.
func (v *View) FigureOf(b *world.Body) (Figure, bool) {
	if a := v.actors[b.ID]; a != nil {
		f := v.figure(a)
		if shown := f.Box.Intersect(image.Rectangle{Max: v.window.Size()}); (a.tiles != nil || b.Hotspot != nil) && !shown.Empty() {
			f.Box = shown
		}
		return f, true
	}
	return Figure{}, false
}

// usable reports whether the player can point at a figure: it is not the hero, and is in sight or an exit.
func (v *View) usable(f *Figure) bool {
	a := v.actors[f.Body.ID]
	return a != v.hero() && !a.leaving && (f.Body.Kind == "exit" || !v.hides(a, layerUnseen))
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

// At returns the usable body at a pixel: the foremost whose sprite is solid there, else the smallest
// that is spread over it.
func (v *View) At(p image.Point) *world.Body {
	if !p.In(image.Rectangle{Max: v.window.Size()}) {
		return nil
	}
	var smallest *world.Body
	least := math.MaxInt
	for i := range slices.Backward(v.figures) {
		f := &v.figures[i]
		if !p.In(f.Box) || !v.usable(f) {
			continue
		}
		if f.solid(p, p.X) {
			return f.Body
		}
		extent := f.Tile
		if f.Body.Hotspot != nil {
			extent = f.Box
		}
		if size := extent.Dx() * extent.Dy(); size < least && v.spreadOver(f, p) {
			smallest, least = f.Body, size
		}
	}
	return smallest
}

// spreadOver reports whether p is in the figure's hotspot; or, if it has none, on one of its tiles or in a gap in its sprite.
func (v *View) spreadOver(f *Figure, p image.Point) bool {
	if f.Body.Hotspot != nil {
		return slices.ContainsFunc(f.Body.Hotspot, func(polygon []image.Point) bool { return encloses(polygon, p.Sub(f.shift)) })
	}
	onTile := p.In(f.Tile) && (!f.Body.Area.Wide() || f.Body.Area.Covers(v.actors[f.Body.ID].tile(), v.TileAt(p)))
	return onTile || f.solid(p, f.Box.Min.X) && f.solid(p, f.Box.Max.X)
}

// Outline returns the corners of each polygon of the figure's hotspot, in the picture.
func (f *Figure) Outline() (polygons [][]image.Point) {
	for _, polygon := range f.Body.Hotspot {
		moved := make([]image.Point, len(polygon))
		for i, p := range polygon {
			moved[i] = p.Add(f.shift)
		}
		polygons = append(polygons, moved)
	}
	return polygons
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
