package view

import (
	"image"

	"tallow/core/fog"
	"tallow/core/grid"
	"tallow/core/scene"
	"tallow/core/world"
)

// Fog is three veils, one over another. Each covers a tile or not, and eases between the two.
const (
	layerDim     = iota // beyond clear sight
	layerUnseen         // out of sight
	layerUnknown        // out of sight and not remembered
	layers
)

var veilAlpha = [layers]uint8{128, 120, 255}

const (
	covered = 255
	// easePerTick lets the border glide at about a walker's pace.
	easePerTick = 22
)

type veils struct{ now, goal [layers]uint8 }

// A mist is the fog over the tiles in and just around the window.
type mist struct {
	on, remembers bool
	easing        bool
	eye           grid.Point
	area          image.Rectangle
	tiles, spare  []veils
}

func (m *mist) at(x, y int) *veils {
	return &m.tiles[(y-m.area.Min.Y)*m.area.Dx()+x-m.area.Min.X]
}

func (m *mist) covers(tile grid.Point, layer int) bool {
	return m.on && (!image.Point(tile).In(m.area) || m.at(tile.X, tile.Y).goal[layer] == covered)
}

func (m *mist) update(v *View, changed, cut, tick bool) {
	const margin = 3 // tiles; a tall sprite shows from that far outside
	corner := image.Point(v.TileAt(image.Point{}))
	area := image.Rectangle{Min: corner, Max: corner.Add(image.Point(v.world.Stage.View))}.Inset(-margin)
	if eye := v.hero().tile(); changed || eye != m.eye || area != m.area {
		m.eye = eye
		m.refresh(v, area, cut)
	}
	if tick && m.easing {
		m.ease()
	}
}

func (m *mist) refresh(v *View, area image.Rectangle, cut bool) {
	old := *m
	m.area, m.tiles, m.spare = area, m.spare[:0], m.tiles
	v.world.SurveyFrom(m.eye, func(vision world.Vision) {
		m.on, m.remembers = vision.Fog.On, vision.Fog.Remember
		for y := area.Min.Y; m.on && y < area.Max.Y; y++ {
			for x := area.Min.X; x < area.Max.X; x++ {
				m.tiles = append(m.tiles, veils{goal: m.goal(v, vision, grid.Point{X: x, Y: y})})
			}
		}
	})
	if m.easing = m.on; !m.on {
		return
	}
	for _, a := range v.cast {
		if tile := a.tile(); a.seesHero && image.Point(tile).In(area) {
			goal := &m.at(tile.X, tile.Y).goal
			goal[layerUnseen], goal[layerUnknown] = 0, 0
		}
	}
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			if tile := m.at(x, y); !cut && old.on && image.Pt(x, y).In(old.area) {
				tile.now = old.at(x, y).now
			} else {
				tile.now = tile.goal
			}
		}
	}
}

func (m *mist) goal(v *View, vision world.Vision, tile grid.Point) [layers]uint8 {
	// Beyond the map, fog is that of its border, so a lit border is not nibbled at.
	width, height := v.room.Floor.Size()
	tile = grid.Point{X: min(max(tile.X, 0), width-1), Y: min(max(tile.Y, 0), height-1)}
	switch level := vision.At(tile); {
	case level == fog.Clear:
		return [layers]uint8{}
	case level == fog.Half:
		return [layers]uint8{covered}
	case m.remembers && v.world.Explored(v.room, tile):
		return [layers]uint8{covered, covered}
	}
	return [layers]uint8{covered, covered, covered}
}

func (m *mist) ease() {
	m.easing = false
	for i := range m.tiles {
		tile := &m.tiles[i]
		if tile.now == tile.goal {
			continue
		}
		m.easing = true
		for layer, now := range tile.now {
			tile.now[layer] = uint8(int(now) + min(max(int(tile.goal[layer])-int(now), -easePerTick), easePerTick))
		}
	}
}

// draw shades the squares between the middles of the tiles, which rounds the fog's corners.
func (m *mist) draw(list *scene.List, window image.Rectangle, size int) {
	if !m.on {
		return
	}
	shifted := window.Sub(image.Pt(size/2, size/2))
	squares := image.Rect(floorDiv(shifted.Min.X, size), floorDiv(shifted.Min.Y, size),
		floorDiv(shifted.Max.X-1, size)+1, floorDiv(shifted.Max.Y-1, size)+1)
	for layer := range layers {
		if layer == layerUnseen && !m.remembers {
			continue
		}
		for y := squares.Min.Y; y < squares.Max.Y; y++ {
			for x := squares.Min.X; x < squares.Max.X; x++ {
				m.drawSquare(list, x, y, layer, image.Pt(x, y).Mul(size).Sub(shifted.Min), float32(size))
			}
		}
	}
}

func (m *mist) corners(x, y, layer int) [4]uint8 {
	return [4]uint8{m.at(x, y).now[layer], m.at(x+1, y).now[layer], m.at(x, y+1).now[layer], m.at(x+1, y+1).now[layer]}
}

func (m *mist) drawSquare(list *scene.List, x, y, layer int, at image.Point, size float32) {
	full := [4]uint8{covered, covered, covered, covered}
	corners := m.corners(x, y, layer)
	if corners == [4]uint8{} || layer != layerUnknown && m.corners(x, y, layerUnknown) == full {
		return
	}
	op := scene.Op{Kind: scene.KindShade, X: float32(at.X), Y: float32(at.Y), W: size, H: size, Color: ink, Corners: corners}
	op.Color.A = veilAlpha[layer]
	if corners == full {
		op.Kind = scene.KindFill
		if n := len(*list); n > 0 {
			if last := &(*list)[n-1]; last.Kind == op.Kind && last.Color == op.Color && last.Y == op.Y && last.H == op.H && last.X+last.W == op.X {
				last.W += size
				return
			}
		}
	}
	*list = append(*list, op)
}
