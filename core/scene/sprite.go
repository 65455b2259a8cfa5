package scene

import "image"

// A Cel is one picture of an animation.
type Cel struct {
	Image  *image.NRGBA
	Source image.Rectangle
	// Ticks is how long it shows; at least 1.
	Ticks int
}

// An Animation is at least one Cel.
type Animation []Cel

// Ticks returns the length of one pass.
func (a Animation) Ticks() int {
	total := 0
	for _, cel := range a {
		total += cel.Ticks
	}
	return total
}

// At returns the cel that shows at tick, looping.
func (a Animation) At(tick int) Cel {
	tick %= a.Ticks()
	for _, cel := range a {
		if tick -= cel.Ticks; tick < 0 {
			return cel
		}
	}
	return a[0]
}

// A Sprite is a set of named animations, always with one named "", the default.
// Walkers use "stand_" or "walk_" followed by "down", "up", "left" or "right".
// In a room, the middle of a cel's bottom edge sits on that of its tile.
type Sprite map[string]Animation
