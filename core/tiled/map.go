// Package tiled reads orthogonal maps made with the Tiled editor, in its XML and JSON formats.
//
// A cell is solid if it holds a tile that has the property solid or a collision shape, or if
// anything in a collision layer covers it. A collision layer has the property solid, or a class or
// name that starts with the word "collision"; a layer is drawn above the actors if it has the
// property above, or a class or name that starts with that word. Groups pass both on.
// The tile objects of a layer with the property sorted are drawn among the actors, by depth.
// Hiding a layer only stops it being drawn.
package tiled

import (
	"image"
	"image/color"

	"tallow/core/diag"
	"tallow/core/internal/asset"
	"tallow/core/scene"
)

// A Map is a loaded map and a scene.Backdrop. It never changes, so it can be shared.
type Map struct {
	// Width and Height are in tiles. An infinite map is cut to its content, which then starts at 0,0.
	Width, Height int
	// TileWidth and TileHeight are in pixels.
	TileWidth, TileHeight int
	// Places are the named objects in the order of the file. Names may repeat, and
	// places may lie outside the map.
	Places []Place
	// Warnings tell of what was passed over: missing files that nothing shows, and unusable properties.
	Warnings diag.List

	// origin is the tile of the file that is 0,0 here. All fields below but solid are in the file's terms.
	origin         image.Point
	solid          []bool
	named          map[string][]shape
	layers         []*layer
	background     color.NRGBA
	parallaxOrigin point
	// framing is the box of Frame, in pixels.
	framing image.Rectangle
}

// A Place is a named object.
type Place struct {
	Name string
	// Class is the object's class or type, or else its tile's.
	Class string
	// X and Y are the tile, from 0, under the object's middle; for a tile object, under its foot.
	X, Y int
	// Line is where the map's file has the object.
	Line int
}

var maps asset.Cache[*Map]

// Load reads the named map with its tilesets, templates and images. Read takes slash paths, and
// must not change a slice that it has returned: what was made from the same slice is reused.
// diag.From gives an error's place.
func Load(read func(name string) ([]byte, error), name string) (*Map, error) {
	return maps.Load(read, name, func(read asset.Read, data []byte) (*Map, error) {
		return decodeMap(read, name, data, 0)
	})
}

// Solid reports whether the tile at x, y blocks the way. Everything outside the map does.
func (m *Map) Solid(x, y int) bool {
	return x < 0 || y < 0 || x >= m.Width || y >= m.Height || m.solid[y*m.Width+x]
}

// Below adds the background colour and the layers under the actors.
func (m *Map) Below(list *scene.List, view image.Rectangle, tick int) {
	if m.background.A != 0 {
		box := view.Intersect(image.Rect(0, 0, m.Width*m.TileWidth, m.Height*m.TileHeight)).Sub(view.Min)
		list.Fill(float32(box.Min.X), float32(box.Min.Y), float32(box.Dx()), float32(box.Dy()), m.background)
	}
	m.draw(list, view, tick, false)
}

// Above adds the layers over the actors.
func (m *Map) Above(list *scene.List, view image.Rectangle, tick int) {
	m.draw(list, view, tick, true)
}

func (m *Map) draw(list *scene.List, view image.Rectangle, tick int, above bool) {
	view = view.Add(image.Pt(m.origin.X*m.TileWidth, m.origin.Y*m.TileHeight))
	// Layers line up as in the editor when the middle of the view is on the parallax origin.
	middle := pointAt(view.Min.Add(view.Max)).times(point{0.5, 0.5}).minus(m.parallaxOrigin)
	for _, l := range m.layers {
		if l.visible && l.above == above && !l.stands() {
			drift := middle.times(point{1, 1}.minus(l.parallax))
			l.content.draw(pen{list, view.Sub(l.offset.plus(drift).round()), tick, l.tint})
		}
	}
}

// Standing adds the tile objects of the layers that have the property sorted. After each it calls
// each with the row of the view on which that stands.
func (m *Map) Standing(list *scene.List, view image.Rectangle, tick int, each func(foot int)) {
	view = view.Add(image.Pt(m.origin.X*m.TileWidth, m.origin.Y*m.TileHeight))
	for _, l := range m.layers {
		if l.visible && l.stands() {
			p := pen{list, view.Sub(l.offset.round()), tick, l.tint}
			l.content.(*objectLayer).each(p, func(o *tileObject) { each(o.box.Max.Y - p.view.Min.Y) })
		}
	}
}

// Frame returns the visible tile and image layers at their own size, on no background, framed as
// Tiled's tmxrasterizer frames them. It is an error if that is too large a picture.
func (m *Map) Frame() (*scene.Frame, error) {
	frame := &scene.Frame{Width: m.framing.Dx(), Height: m.framing.Dy()}
	if err := checkFrame(frame.Width, frame.Height); err != nil {
		return nil, err
	}
	var shown []*layer
	var total effort
	for _, l := range m.layers {
		if _, objects := l.content.(*objectLayer); objects || !l.visible {
			continue
		}
		shown = append(shown, l)
		switch content := l.content.(type) {
		case *tileLayer:
			total.stamps, total.pixels = total.stamps+content.effort.stamps, total.pixels+content.effort.pixels
		case *imageLayer:
			copies := content.copies(m.framing.Sub(l.offset.round()))
			total.add(copies.Dx()*copies.Dy(), content.box.Size())
		}
	}
	if err := total.check(); err != nil {
		return nil, err
	}
	frame.Ground = make(scene.List, 0, int(total.stamps))
	for _, l := range shown {
		l.content.draw(pen{&frame.Ground, m.framing.Sub(l.offset.round()), 0, l.tint})
	}
	return frame, nil
}
