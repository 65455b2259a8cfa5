package pen

import "slices"

type area struct {
	id string
	Box
}

// Areas are the parts of a picture that can be pressed. The pointer, the keyboard and a gamepad all
// move one focus among them.
type Areas struct {
	// Focus is the id of the chosen area, or "".
	Focus string
	areas []area
}

// Area adds an area over those so far, and reports whether it has the focus.
func (a *Areas) Area(id string, box Box) bool {
	a.areas = append(a.areas, area{id, box})
	return id == a.Focus
}

// ClearAreas forgets the areas so far, as a dialog does for whatever lies under it.
func (a *Areas) ClearAreas() { a.areas = a.areas[:0] }

// AreaAt returns the id of the topmost area at a place, or "".
func (a *Areas) AreaAt(x, y float32) string {
	for _, b := range slices.Backward(a.areas) {
		if x >= b.X && x < b.X+b.W && y >= b.Y && y < b.Y+b.H {
			return b.id
		}
	}
	return ""
}

// Focused returns Focus if that is among the areas, or else "".
func (a *Areas) Focused() string {
	if a.focused() < 0 {
		return ""
	}
	return a.Focus
}

func (a *Areas) focused() int {
	return slices.IndexFunc(a.areas, func(b area) bool { return b.id == a.Focus })
}

// MoveFocus goes to the nearest area in a direction (one of dx and dy is 1 or -1), or round to the
// far side if there is none. With no focus it goes to the first area.
func (a *Areas) MoveFocus(dx, dy float32) {
	current := a.focused()
	if current < 0 {
		if len(a.areas) > 0 {
			a.Focus = a.areas[0].id
		}
		return
	}
	const sideways, roundTheBack = 4, 1e5
	from, best := a.areas[current], float32(0)
	for _, to := range a.areas {
		x, y := to.X+to.W/2-from.X-from.W/2, to.Y+to.H/2-from.Y-from.H/2
		ahead, aside := x*dx+y*dy, max(x*dy+y*dx, -x*dy-y*dx)
		// The gap is zero between areas in one row or column, however their middles lie.
		gap := max(aside-((to.W+from.W)*dy*dy+(to.H+from.H)*dx*dx)/2+1, 0)
		cost := ahead + aside/sideways + gap*sideways*sideways
		switch {
		case ahead > -1 && ahead < 1, dx != 0 && gap > 0:
			continue
		case ahead < 0:
			cost += roundTheBack
		}
		if best == 0 || cost < best {
			a.Focus, best = to.id, cost
		}
	}
}
