package main

import (
	"image"
	"image/color"
)

// A puppet is a person in parts, from which every pose is put together.
type puppet struct {
	heads, bodies []canvas // seen from the front, the back and the right
	tool          *canvas  // held by its middle
	sleeve        ramp     // dark, light, and the hand
	legs          ramp     // hose and shoe
	legLength     int
	// eyelid and lips are the colours of the marks in a head that blink and open.
	marks, skin ramp
}

const (
	front = iota
	back
	side
)

// A pose says how far each part is from where it rests.
type pose struct {
	sink, nod, turn int // the body and the head go down, and the head sideways
	stride          int // from -2 to 2
	near, far       image.Point
	reach           int // the near hand goes the way that the puppet faces
	blink, speak    bool
}

// poses are the columns of a sheet, which games/castle/sprites/cast.lua names.
var poses = []pose{
	{},
	{nod: 1},
	{blink: true},
	{speak: true},
	{speak: true, nod: -1, near: image.Pt(3, -4)},
	{near: image.Pt(2, -3)},
	{stride: 2, sink: 1}, {stride: 1}, {sink: -1}, {stride: -2, sink: 1}, {stride: -1}, {sink: -1},
	{reach: 1},
	{reach: 2, turn: 1},
	{reach: 1, sink: 3, nod: 2, turn: 1, near: image.Pt(0, 3)},
	{near: image.Pt(1, -13), turn: -1, blink: true},
	{near: image.Pt(1, -11), turn: -1},
	{near: image.Pt(4, -11), far: image.Pt(4, -11), sink: -2, speak: true},
}

// puppet reads: NAME PARTS SLEEVE LEGS LENGTH [TOOL].
func (s *studio) puppet(w *words) {
	name, parts := w.next(), w.next()
	p := puppet{heads: s.frames(parts + "_head"), bodies: s.frames(parts + "_body"), marks: s.ramp("*=")}
	p.sleeve, p.legs, p.legLength = s.ramp(w.next()), s.ramp(w.next()), w.number()
	if p.skin = p.sleeve[2:]; len(*w) > 0 {
		p.tool = &s.frames(w.next())[0]
	}
	var frames []canvas
	for view := range side + 1 {
		for _, how := range poses {
			frames = append(frames, p.posed(view, how))
		}
	}
	s.begin(name, "art", frames...)
	s.current.columns = len(poses)
}

func (p puppet) posed(view int, how pose) canvas {
	const width, height, ground, middle = 32, 44, 41, 16
	c := newCanvas(width, height)
	c.fill(oval(box(middle-8, ground-2, 16, 5)), flat(castShade), color.NRGBA{})
	body, head := p.bodies[view], p.face(view, how)
	size := body.Rect.Size()
	hips := ground - p.legLength + how.sink
	if p.legLength == 0 {
		hips += how.nod - 3 // a ghost floats, and all of him bobs
		how.nod = 0
	}
	shoulders := hips - size.Y + 3
	near, far := image.Pt(middle+size.X/2, shoulders), image.Pt(middle-size.X/2, shoulders)
	nearHand, farHand := near.Add(image.Pt(1, 5+how.stride/2)), far.Add(image.Pt(-1, 5-how.stride/2))
	reach := [...]image.Point{front: {-2, 1}, back: {0, -6}, side: {5, -2}}[view]
	if view == side {
		near.X, far.X = middle-1, middle+1
		nearHand, farHand = near.Add(image.Pt(-how.stride*2, 5)), far.Add(image.Pt(how.stride*2, 5))
	}
	nearHand = nearHand.Add(how.near).Add(reach.Mul(how.reach))
	farHand = farHand.Add(image.Pt(-how.far.X, how.far.Y))
	holdTool := func() {
		if p.tool != nil {
			at := farHand.Sub(p.tool.Rect.Size().Div(2))
			if view == side {
				at.X += size.X/2 - how.stride
			}
			c.put(*p.tool, at.X, at.Y)
		}
	}

	if view != front {
		holdTool()
	}
	p.arm(c, far, farHand)
	if p.legLength > 0 {
		p.leg(c, view, image.Pt(middle-2, hips), ground, -how.stride)
		p.leg(c, view, image.Pt(middle+2, hips), ground, how.stride)
	}
	if view != side {
		p.arm(c, near, nearHand)
	}
	layer := newCanvas(width, height)
	layer.put(body, middle-size.X/2, hips-size.Y)
	layer.put(head, middle-head.Rect.Dx()/2+how.turn, hips-size.Y-head.Rect.Dy()+2+how.nod)
	c.put(layer.outlined(ink), 0, 0)
	if view == side || view == front && how.reach > 0 {
		p.arm(c, near, nearHand)
	}
	if view == front {
		holdTool()
	}
	return c
}

// face opens or shuts the eyes and the mouth.
func (p puppet) face(view int, how pose) canvas {
	head, eye, mouth := p.heads[view], p.marks[0], p.marks[1]
	return head.mapped(func(x, y int, here color.NRGBA) color.NRGBA {
		switch {
		case here == eye && how.blink && head.NRGBAAt(x, y+1) == eye:
			return p.skin[0]
		case here == eye:
			return ink
		case how.speak && (here == mouth || head.NRGBAAt(x, y-1) == mouth):
			return color.NRGBA{0x6e, 0x21, 0x40, 0xff}
		case here == mouth:
			return lit(p.skin[0], -0.25)
		}
		return here
	})
}

func (p puppet) arm(c canvas, shoulder, hand image.Point) {
	layer := newCanvas(c.Rect.Dx(), c.Rect.Dy())
	layer.fill(stroke(3, shoulder, hand.Add(hand).Add(shoulder).Div(3)), func(s spot) color.NRGBA {
		return shadings["bevel"](p.sleeve[:2], s)
	}, color.NRGBA{})
	layer.fill(stroke(2, hand), flat(p.skin[0]), color.NRGBA{})
	c.put(layer.outlined(lit(p.sleeve[0], -0.6)), 0, 0)
}

func (p puppet) leg(c canvas, view int, hip image.Point, ground, stride int) {
	foot := image.Pt(hip.X, ground-1+min(stride, 0))
	shoe := box(foot.X-2, foot.Y-1, 3, 2)
	if hip.X > c.Rect.Dx()/2 {
		shoe = shoe.Add(image.Pt(1, 0))
	}
	if view == side {
		hip.X = c.Rect.Dx() / 2
		foot = image.Pt(hip.X+stride*2, ground-1-stride&1)
		shoe = box(foot.X-1, foot.Y-1, 4, 2)
	}
	layer := newCanvas(c.Rect.Dx(), c.Rect.Dy())
	layer.fill(stroke(2, hip, foot), flat(p.legs[0]), color.NRGBA{})
	layer.fill(rect(shoe), flat(p.legs[1]), color.NRGBA{})
	c.put(layer.outlined(ink), 0, 0)
}
