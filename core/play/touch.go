package play

import (
	"math"

	"tallow/core/scene"
)

// Lengths are in the pen's units.
const (
	longPressTicks = scene.TicksPerSecond * 9 / 20
	// A finger that strays farther than slop is dragging, and turns the wheel once in each dragStep.
	slop, dragStep = 6, 14
	// fingerReach is how far a finger may miss an area or an object.
	fingerReach = 7
)

// A finger is one that is on the screen. The Interface meets it as a mouse: a tap is a click,
// a long press holds the right button, and a drag turns the wheel.
type finger struct {
	down, dragging, pressing bool
	// x and y are where it came down, or last turned the wheel.
	x, y  float32
	ticks int
}

func (p *Player) touch(event scene.Event) {
	f := &p.finger
	switch {
	case event.Name == "down":
		*f = finger{down: true, x: event.X, y: event.Y}
	case !f.down:
	case event.Name == "move":
		p.drag(event.X, event.Y)
	default:
		if f.pressing {
			p.deliver(scene.Event{Kind: scene.EventRelease, Name: "mouse_right", X: f.x, Y: f.y})
		} else if event.Name == "up" && !f.dragging {
			x, y := p.fingerClick("left")
			p.deliver(scene.Event{Kind: scene.EventRelease, Name: "mouse_left", X: x, Y: y})
		}
		*f = finger{}
		p.deliver(scene.Event{Kind: scene.EventMove, X: -1, Y: -1})
	}
}

func (p *Player) drag(x, y float32) {
	f := &p.finger
	dx, dy := float64(x-f.x), float64(y-f.y)
	if f.dragging = f.dragging || math.Hypot(dx, dy) > slop; !f.dragging || f.pressing {
		return
	}
	p.deliver(scene.Event{Kind: scene.EventMove, X: x, Y: y})
	if math.Hypot(dx, dy) < dragStep {
		return
	}
	turn := scene.Event{Kind: scene.EventWheel, Name: "down", X: x, Y: y}
	if dx+dy > 0 {
		turn.Name = "up"
	}
	f.x, f.y = x, y
	p.deliver(turn)
}

// holdFinger lets a tick pass for a finger that is resting.
func (p *Player) holdFinger() {
	f := &p.finger
	if f.ticks++; f.down && !f.dragging && f.ticks == longPressTicks {
		f.pressing = true
		p.fingerClick("right")
	}
}

// fingerClick clicks what the finger most likely means, and returns where that is.
func (p *Player) fingerClick(button string) (x, y float32) {
	p.refresh()
	x, y = p.meant(p.finger.x, p.finger.y)
	p.deliver(scene.Event{Kind: scene.EventMove, X: x, Y: y})
	p.deliver(scene.Event{Kind: scene.EventClick, Name: button, X: x, Y: y})
	p.Touching = true // Only now, as it may move the areas that were aimed at.
	return x, y
}

// meant returns the nearest place within a finger's reach that has an area or an object, or else x, y.
// An object draws a finger only half as far, so that the floor beside it can still be walked to.
func (p *Player) meant(x, y float32) (float32, float32) {
	const directions = 8
	roaming := !p.Paused && !p.Story.Acting() && p.Story.Prompt() == nil
	for reach := 0.0; reach <= fingerReach; reach++ {
		for i := range directions {
			sin, cos := math.Sincos(2 * math.Pi * float64(i) / directions)
			nx, ny := x+float32(reach*cos), y+float32(reach*sin)
			if p.Pen.AreaAt(nx, ny) != "" || roaming && reach <= fingerReach/2 && p.View.At(p.Pen.Pixel(nx, ny)) != nil {
				return nx, ny
			}
		}
	}
	return x, y
}
