package main

import (
	"image/color"
	"math"
)

// A spot is a pixel that is being painted.
type spot struct {
	x, y  int
	shape shape
	under color.NRGBA
}

func (s spot) across() (u, v float64) { return across(s.shape.box, s.x, s.y) }

// local counts from the top left of the shape, so that a texture moves with it.
func (s spot) local() (x, y int) { return s.x - s.shape.box.Min.X + 960, s.y - s.shape.box.Min.Y + 960 }

// dither is a small offset that makes a chequered seam where two bands of colour meet.
func (s spot) dither() float64 { return float64((s.x+s.y)&1)*0.24 - 0.12 }

// A paint gives the new colour of a spot.
type paint func(spot) color.NRGBA

func flat(c color.NRGBA) paint { return func(s spot) color.NRGBA { return over(c, s.under) } }

// A ramp is colours from dark to light.
type ramp []color.NRGBA

func (r ramp) step(i int) color.NRGBA { return r[max(0, min(i, len(r)-1))] }

func (r ramp) at(level float64) color.NRGBA { return r.step(int(level * float64(len(r)))) }

func (r ramp) dithered(level float64, s spot) color.NRGBA {
	return r.at(level + s.dither()/float64(len(r)))
}

// roundness is how much light from the top left falls on a ball at u, v.
func roundness(u, v float64) float64 { return 1.02 - math.Hypot(u+0.35, v+0.45)*0.62 }

func tubeness(u float64) float64 { return 0.98 - math.Abs(u+0.4)*0.68 }

// shadings give form to a shape with the colours of a ramp.
var shadings = map[string]func(ramp, spot) color.NRGBA{
	"ball": func(r ramp, s spot) color.NRGBA { return r.at(roundness(s.across())) },
	"tube": func(r ramp, s spot) color.NRGBA { u, _ := s.across(); return r.at(tubeness(u)) },
	"log":  func(r ramp, s spot) color.NRGBA { _, v := s.across(); return r.at(tubeness(v)) },
	"fade": func(r ramp, s spot) color.NRGBA { _, v := s.across(); return r.dithered((v+1)/2, s) },
	"bevel": func(r ramp, s spot) color.NRGBA {
		switch has := s.shape.has; {
		case !has(s.x+1, s.y) || !has(s.x, s.y+1):
			return r.step(0)
		case !has(s.x-1, s.y) || !has(s.x, s.y-1):
			return r.step(2)
		}
		return r.step(1)
	},
	// gild colours only what is painted already, from the top down.
	"gild": func(r ramp, s spot) color.NRGBA {
		if _, v := s.across(); s.under.A > 0 {
			return r.at((v + 1) / 2)
		}
		return s.under
	},
	"flutes": func(r ramp, s spot) color.NRGBA {
		u, _ := s.across()
		x, _ := s.local()
		return r.at(tubeness(u) - float64(x%3/2)*0.3)
	},
	"drape": func(r ramp, s spot) color.NRGBA {
		return r.at(0.5 + 0.49*math.Sin(float64(s.x)*0.9+smooth(s.x*3, s.y, 24, 3)*4))
	},
}

// lightings change what is painted already. Each gives the light to add at a spot, from 1 down to -1 for shade.
var lightings = map[string]func(spot) float64{
	"light": func(spot) float64 { return 1 },
	"dark":  func(spot) float64 { return -1 },
	"glow":  func(s spot) float64 { return bands(1-math.Hypot(s.across()), s) },
	"gloom": func(s spot) float64 { return -bands(math.Hypot(s.across())*1.6-1.05, s) },
	"eaves": func(s spot) float64 { _, v := s.across(); return -bands((1-v)/2, s) },
}

func bands(level float64, s spot) float64 { return max(0, min(1, math.Round(level*3+s.dither())/3)) }

// lit makes light warm and shade cool, as a painter would.
func lit(c color.NRGBA, light float64) color.NRGBA {
	gain, lift := [3]float64{0.9, 0.65, 0.2}, [3]float64{60, 36, 8}
	if light < 0 {
		gain, lift = [3]float64{1, 0.98, 0.72}, [3]float64{-10, -8, -10}
	}
	channel := func(v uint8, i int) uint8 { return uint8(max(0, min(255, float64(v)*(1+gain[i]*light)+lift[i]*light))) }
	if c.A == 0 {
		return c
	}
	return color.NRGBA{channel(c.R, 0), channel(c.G, 1), channel(c.B, 2), c.A}
}
