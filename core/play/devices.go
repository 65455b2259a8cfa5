package play

import (
	"cmp"

	"tallow/core/scene"
)

// Devices is the state of the pointer and the keys.
type Devices struct {
	// PointerX and PointerY are in the pen's units; negative outside the window.
	PointerX, PointerY float32
	// Pointing says that the focus follows the pointer, as it does until the keys move it.
	Pointing bool
	// Touching says that the pointer was last a finger.
	Touching bool
	held     map[string]bool
}

// Held reports whether a key is down, or a button such as "mouse_left". A key is known by its name,
// and by "at_" and its position.
func (d *Devices) Held(name string) bool { return d.held[name] }

func (d *Devices) note(event scene.Event) {
	if d.held == nil {
		d.held = map[string]bool{}
	}
	position := "at_" + cmp.Or(event.Position, event.Name)
	switch event.Kind {
	case scene.EventMove:
		d.PointerX, d.PointerY = event.X, event.Y
	case scene.EventClick:
		d.PointerX, d.PointerY, d.held["mouse_"+event.Name] = event.X, event.Y, true
	case scene.EventKey:
		d.held[event.Name], d.held[position] = true, true
	case scene.EventRelease:
		delete(d.held, event.Name)
		delete(d.held, position)
	default:
	}
}
