package terrain

import (
	"image"
	"strconv"

	"tallow/core/scene"
)

// Directions index steps and neighbours: the four sides, then the four corners.
const (
	up = iota
	down
	left
	right
	sides
)

var (
	steps = [...]image.Point{{0, -1}, {0, 1}, {-1, 0}, {1, 0}, {-1, -1}, {1, -1}, {-1, 1}, {1, 1}}

	sideNames   = [sides]string{"up", "down", "left", "right"}
	cornerSides = [...][2]int{{up, left}, {up, right}, {down, left}, {down, right}}
)

// neighbours holds one fact about each of the eight cells around another.
type neighbours [len(steps)]bool

// oneRareIn is how many cells there are for each that shows a rare variation.
const oneRareIn = 11

// A look is a tile's animations, sorted by role once so that drawing looks up no names.
type look struct {
	wall, ground   bool
	edged, fringed bool
	// identity is equal for tiles that share a sprite, which have no edge between them.
	identity                         scene.Cel
	plain, rare, front, upper, lower family
	// These are indexed by side,
	edge, fringe, ending, join [sides]scene.Animation
	// and these by corner.
	outer, inner, fringeCorner [len(cornerSides)]scene.Animation
}

func newLook(tile Tile) look {
	sprite := tile.Sprite
	if len(sprite[""]) == 0 {
		return look{}
	}
	wall := tile.Solid && tile.Opaque
	l := look{
		wall: wall, ground: !wall, identity: sprite[""][0],
		plain: append(family{sprite[""]}, familyOf(sprite, "variant")...),
		rare:  familyOf(sprite, "rare"),
		front: familyOf(sprite, "front"),
		upper: familyOf(sprite, "upper"),
		lower: familyOf(sprite, "lower"),
	}
	for i, side := range sideNames {
		corner := sideNames[cornerSides[i][0]] + "_" + sideNames[cornerSides[i][1]]
		l.edge[i], l.fringe[i], l.ending[i] = sprite["edge_"+side], sprite["fringe_"+side], sprite["end_"+side]
		l.join[i] = sprite["join_"+side]
		l.outer[i], l.inner[i], l.fringeCorner[i] = sprite["outer_"+corner], sprite["inner_"+corner], sprite["fringe_"+corner]
		l.edged = l.edged || l.edge[i] != nil || l.outer[i] != nil || l.inner[i] != nil
		l.fringed = l.fringed || l.fringe[i] != nil
	}
	return l
}

// surface returns the tile as seen from above at x, y.
func (l *look) surface(x, y int) scene.Animation {
	if len(l.rare) > 0 && scatter(y+1, x)%oneRareIn == 0 {
		return l.rare.pick(x, y)
	}
	return l.plain.pick(x, y)
}

// A family is interchangeable pictures.
type family []scene.Animation

// familyOf collects name, name_2, name_3 and so on.
func familyOf(sprite scene.Sprite, name string) family {
	var f family
	for next := sprite[name]; len(next) > 0; next = sprite[name+"_"+strconv.Itoa(len(f)+1)] {
		f = append(f, next)
	}
	return f
}

func (f family) pick(x, y int) scene.Animation {
	return f[scatter(x, y)%uint32(len(f))]
}

// scatter hashes a position, so that variations form no stripes and never change.
func scatter(x, y int) uint32 {
	h := uint32(x)*0x9e3779b1 + uint32(y)*0x85ebca77 + 0x27d4eb2f
	h = (h ^ h>>15) * 0x2c1b3c6d
	h = (h ^ h>>12) * 0x297a2d39
	return h ^ h>>15
}
