package main

import (
	"image"
	"math"
)

// A shape is a set of pixels. Paints are stretched over its box.
type shape struct {
	box image.Rectangle
	has func(x, y int) bool
}

// boxed are the shapes that are given as x, y, width and height.
var boxed = map[string]func(box image.Rectangle) shape{"rect": rect, "oval": oval, "arch": arch, "blob": blob}

func box(x, y, w, h int) image.Rectangle { return image.Rect(x, y, x+w, y+h) }

// across returns where the middle of a pixel is in a box, from -1 to 1 each way.
func across(b image.Rectangle, x, y int) (u, v float64) {
	return float64(2*(x-b.Min.X)+1)/float64(b.Dx()) - 1, float64(2*(y-b.Min.Y)+1)/float64(b.Dy()) - 1
}

func rect(b image.Rectangle) shape {
	return shape{b, func(x, y int) bool { return image.Pt(x, y).In(b) }}
}

func oval(b image.Rectangle) shape {
	return shape{b, func(x, y int) bool { return math.Hypot(across(b, x, y)) <= 1 }}
}

// arch is a rectangle with a round top.
func arch(b image.Rectangle) shape {
	rise := min(b.Dx()/2, b.Dy())
	top := oval(box(b.Min.X, b.Min.Y, b.Dx(), 2*rise))
	return shape{b, func(x, y int) bool { return image.Pt(x, y).In(b) && (y >= b.Min.Y+rise || top.has(x, y)) }}
}

func blob(b image.Rectangle) shape { return ragged(oval(b)) }

// ragged gives a shape the edge of something that grew.
func ragged(s shape) shape {
	return shape{s.box, func(x, y int) bool {
		return s.has(x+int(math.Round(smooth(x, y, 3, 1)*4-2)), y+int(math.Round(smooth(x, y, 3, 2)*4-2)))
	}}
}

func bounds(points []image.Point) image.Rectangle {
	var all image.Rectangle
	for _, p := range points {
		all = all.Union(box(p.X, p.Y, 1, 1))
	}
	return all
}

func polygon(points []image.Point) shape {
	return shape{bounds(points), func(x, y int) bool {
		inside := false
		for i, a := range points {
			b := points[(i+1)%len(points)]
			if (a.Y > y) != (b.Y > y) && float64(x-a.X)+0.5 < float64(b.X-a.X)*(float64(y-a.Y)+0.5)/float64(b.Y-a.Y) {
				inside = !inside
			}
		}
		return inside
	}}
}

// stroke joins points with a round brush.
func stroke(width int, points ...image.Point) shape {
	pixels, brush := map[image.Point]bool{}, oval(box(-width/2, -width/2, width, width))
	for i, to := range points {
		from := points[max(i-1, 0)]
		d := to.Sub(from)
		steps := max(d.X, -d.X, d.Y, -d.Y, 1)
		along := func(length, step int) int { return int(math.Round(float64(length*step) / float64(steps))) }
		for step := range steps + 1 {
			for n := range width * width {
				if tip := brush.box.Min.Add(image.Pt(n%width, n/width)); brush.has(tip.X, tip.Y) {
					pixels[from.Add(tip).Add(image.Pt(along(d.X, step), along(d.Y, step)))] = true
				}
			}
		}
	}
	return shape{bounds(points).Inset(-width / 2), func(x, y int) bool { return pixels[image.Pt(x, y)] }}
}

// chance is a number from 0 to 1 that depends only on its arguments.
func chance(x, y, seed int) float64 {
	h := uint32(x)*0x9e3779b1 ^ uint32(y)*0x85ebca77 ^ uint32(seed+1)*0xc2b2ae3d
	h = (h ^ h>>15) * 0x2c1b3c6d
	h = (h ^ h>>12) * 0x297a2d39
	return float64((h^h>>15)&0xffff) / 0x10000
}

// smooth is chance that changes gradually, over about size pixels.
func smooth(x, y, size, seed int) float64 {
	x, y = x+64*size, y+64*size
	i, j, u, v := x/size, y/size, float64(x%size)/float64(size), float64(y%size)/float64(size)
	row := func(j int) float64 { return chance(i, j, seed)*(1-u) + chance(i+1, j, seed)*u }
	return row(j)*(1-v) + row(j+1)*v
}
