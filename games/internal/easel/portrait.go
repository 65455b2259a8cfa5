package main

import (
	"image"
	"image/color"
)

// A mood picks frames of the pictures "eye" and "mouth", from 0, and bends the brows.
type mood struct {
	eye, mouth, speaking int
	inner, outer, cocked int // how far the brows' ends go down, and one brow up
}

// moods are the rows of a sheet: calm, happy, cross, worried, shocked, sly and dead.
// Its columns are at rest, blinking, and two shapes of a speaking mouth.
var moods = []mood{
	{eye: 0, mouth: 0, speaking: 5},
	{eye: 4, mouth: 1, speaking: 6, inner: -1},
	{eye: 3, mouth: 2, speaking: 7, inner: 3, outer: -1},
	{eye: 0, mouth: 2, speaking: 5, inner: -2, outer: 2},
	{eye: 2, mouth: 4, speaking: 7, inner: -3, outer: -1},
	{eye: 3, mouth: 3, speaking: 6, inner: 1, cocked: 3},
	{eye: 1, mouth: 0, speaking: 4},
}

// portrait reads: NAME COLOURS EYE_X EYE_Y GAP MOUTH_Y. The picture NAME_bust has two frames, which go
// under and over the features. The colours are those of the brows, the irises and the lines of the face.
func (s *studio) portrait(w *words) {
	const shut, ajar = 1, 4
	name := w.next()
	bust, colours, eye, gap, mouthY := s.frames(name+"_bust"), s.ramp(w.next()), w.point(), w.number(), w.number()
	feature := func(picture string, frame int) canvas {
		return s.frames(picture)[frame].swapped(s.ramp("*="), colours[1:])
	}
	var frames []canvas
	for _, m := range moods {
		for _, shown := range [][2]int{{m.eye, m.mouth}, {shut, m.mouth}, {m.eye, m.speaking}, {m.eye, ajar}} {
			c := bust[0].swapped(nil, nil)
			left, mouth := feature("eye", shown[0]), feature("mouth", shown[1])
			width := left.Rect.Dx()
			right := eye.X + width + gap
			c.put(left, eye.X, eye.Y)
			c.put(left, right, eye.Y)
			c.put(mouth, right-(gap+mouth.Rect.Dx())/2, mouthY)
			c.put(bust[1], 0, 0)
			brow := func(inner, outer, top int) {
				line := stroke(2, image.Pt(inner, top+m.inner), image.Pt((inner+outer)/2, top+(m.inner+m.outer-1)/2), image.Pt(outer, top+m.outer))
				c.fill(line, flat(colours[0]), color.NRGBA{})
			}
			brow(eye.X+width-1, eye.X+1, eye.Y-1)
			brow(right+1, right+width-1, eye.Y-1-m.cocked)
			frames = append(frames, c)
		}
	}
	s.begin(name+"_face", "art", frames...)
	s.current.columns = len(frames) / len(moods)
}
