package terrain

import (
	"image"
	"image/color"

	"tallow/core/scene"
)

// face returns the pictures for the upright side of a wall that cell x, y shows, or nil if it shows none.
func (m *Map) face(x, y int) family {
	here := m.at(x, y)
	switch {
	case !here.wall:
		return nil
	case m.isFootOfTallFace(x, y):
		return here.lower
	case m.at(x, y+1).ground:
		return here.front
	case m.isFootOfTallFace(x, y+1):
		return here.upper
	}
	return nil
}

// isFootOfTallFace asks for a block of two by two, so that the end of a thin wall stays low.
func (m *Map) isFootOfTallFace(x, y int) bool {
	if !m.at(x, y+1).ground || !m.isThick(x, y) || m.at(x, y).lower == nil || m.at(x, y-1).upper == nil {
		return false
	}
	return m.isThick(x-1, y) || m.isThick(x+1, y)
}

func (m *Map) isThick(x, y int) bool {
	return m.at(x, y).wall && m.at(x, y-1).wall
}

func (m *Map) drawWall(b brush, here *look, x, y int) {
	if face := m.face(x, y); face != nil {
		b.paint(face.pick(x, y))
		for side := left; side <= right; side++ {
			if m.at(x+steps[side].X, y).ground {
				b.paint(here.ending[side])
			}
		}
		return
	}
	b.paint(here.surface(x, y))
	if !here.edged {
		return
	}
	var differs neighbours
	for i, step := range steps {
		// A face below brings its own coping.
		differs[i] = m.at(x+step.X, y+step.Y).ground || step.Y <= 0 && m.face(x+step.X, y+step.Y) != nil
	}
	b.paintEdges(here, differs)
	for corner, pair := range cornerSides[:2] {
		side := pair[1]
		if differs[side] && !differs[up] && !differs[sides+corner] && m.at(x+steps[side].X, y).wall {
			b.paint(here.join[side])
		}
	}
}

// A shadow is laid once under the figures and once over them. At full strength on top, it would
// put a dark band across the face of whoever stands by a wall.
var (
	groundShadow = color.NRGBA{R: 0x1a, G: 0x14, B: 0x23, A: 0x40}
	figureShadow = color.NRGBA{R: 0x1a, G: 0x14, B: 0x23, A: 0x20}
)

// Above adds the shadows that walls cast on whatever is below them and to their right.
func (m *Map) Above(list *scene.List, view image.Rectangle, _ int) {
	m.castShadows(list, view, figureShadow)
}

// castShadows adds pieces that never overlap, so the shade is even.
func (m *Map) castShadows(list *scene.List, view image.Rectangle, shadow color.NRGBA) {
	size, depth := float32(m.tileSize), float32(max(m.tileSize/4, 1))
	cells := m.cellsIn(view)
	for y := cells.Min.Y; y < cells.Max.Y; y++ {
		for x := cells.Min.X; x < cells.Max.X; x++ {
			if !m.at(x, y).ground {
				continue
			}
			b := m.brushAt(list, view, x, y)
			north, west, corner := m.at(x, y-1).wall, m.at(x-1, y).wall, m.at(x-1, y-1).wall
			if corner || north && west {
				list.Fill(b.x, b.y, depth, depth, shadow)
			} else if north || west {
				b.mitre(depth, north, shadow)
			}
			if north {
				list.Fill(b.x+depth, b.y, size-depth, depth, shadow)
			}
			if west {
				list.Fill(b.x, b.y+depth, depth, size-depth, shadow)
			}
		}
	}
}

// mitre starts a shadow at 45 degrees, in the top left corner of the cell.
func (b brush) mitre(depth float32, underWall bool, shadow color.NRGBA) {
	for row := float32(0); row < depth; row++ {
		if underWall {
			b.list.Fill(b.x+row, b.y+row, depth-row, 1, shadow)
		} else {
			b.list.Fill(b.x, b.y+row, row+1, 1, shadow)
		}
	}
}
