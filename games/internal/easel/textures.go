package main

import (
	"image/color"
	"math"
)

// textures are materials. Most take four colours: the joints, then three tones.
var textures = map[string]func(ramp, spot) color.NRGBA{
	"bricks": func(r ramp, s spot) color.NRGBA { return r.step(masonry(s.x, s.y, 12, 6)) },
	"ashlar": func(r ramp, s spot) color.NRGBA { return r.step(masonry(s.x, s.y, 17, 8)) },
	"flags":  func(r ramp, s spot) color.NRGBA { return r.step(masonry(s.x, s.y, 22, 12)) },
	"slates": func(r ramp, s spot) color.NRGBA { return r.step(masonry(s.x, s.y, 5, 4)) },
	"planks": func(r ramp, s spot) color.NRGBA { return r.step(timber(s.x, s.y, 6)) },
	"boards": func(r ramp, s spot) color.NRGBA { x, y := s.local(); return r.step(timber(y, x, 4)) },
	"tower":  tower, "cobbles": cobbles, "leaves": leaves, "grass": grass, "soil": soil, "water": water,
	"checks": checks, "parquet": parquet, "damask": damask, "books": books, "lattice": lattice,
	"specks": func(r ramp, s spot) color.NRGBA {
		if chance(s.x, s.y, len(r)) < 0.012*float64(len(r)) {
			return over(r.at(chance(s.x, s.y, 9)), s.under)
		}
		return s.under
	},
}

// masonry gives the tone of a pixel in courses of uneven stones: 0 in a joint, up to 3 on a lit edge.
func masonry(x, y, w, h int) int {
	row := y / h
	x += 4*w + row*w/2 + int(chance(row, 0, 1)*float64(w)/3)
	i, j, kind := x%w, y%h, chance(x/w, row, 2)
	if i == 0 && kind < 0.15 {
		i = 2
	}
	switch {
	case i == 0 || j == h-1 || w > 8 && (i == 1 || i == w-1) && j == h-2:
		return 0
	case kind > 0.78 && j > 0, j == h-2 && smooth(x, y, 4, 3) > 0.5:
		return 1
	case j == 0 && kind <= 0.78 && smooth(x, y, 5, 4) > 0.35:
		return 3
	case smooth(x, y*2, 4, 5) > 0.86:
		return 1
	}
	return 2
}

func timber(along, side, width int) int {
	row := side / width
	along += int(chance(row, 0, 6) * 53)
	grain := smooth(along, side*9, 9, 7)
	switch {
	case side%width == width-1 || along%53 == 0:
		return 0
	case grain > 0.8 || chance(along/53, row, 8) > 0.75 && grain > 0.3:
		return 1
	case side%width == 0 && grain < 0.45:
		return 3
	}
	return 2
}

func tower(r ramp, s spot) color.NRGBA {
	u, _ := s.across()
	u = max(-1, min(1, u))
	radius := float64(s.shape.box.Dx()) / 2
	tone := masonry(int((math.Asin(u)+2)*radius), s.y+60-int(math.Sqrt(1-u*u)*radius/5), 10, 6)
	return r.step(int(tubeness(u)*float64(len(r)-1)+s.dither()) + []int{-1, 0, 0, 1}[tone])
}

// cell finds the nearest of some scattered points, and how much further off the next one is.
func cell(x, y, w, h int) (u, v, kind, margin float64) {
	nearest, second := 9.0, 9.0
	for n := range 9 {
		i, j := x/w+n%3-1, y/h+n/3-1
		du := float64(x)/float64(w) - float64(i) - 0.15 - chance(i, j, 1)*0.7
		dv := float64(y)/float64(h) - float64(j) - 0.15 - chance(i, j, 2)*0.7
		if d := math.Hypot(du, dv); d < nearest {
			nearest, second, u, v, kind = d, nearest, du, dv, chance(i, j, 3)
		} else {
			second = min(second, d)
		}
	}
	return u, v, kind, second - nearest
}

func cobbles(r ramp, s spot) color.NRGBA {
	u, v, kind, margin := cell(s.x, s.y, 11, 7)
	switch {
	case margin < 0.13:
		return r.step(0)
	case u+2*v < -0.65 && kind < 0.7:
		return r.step(3)
	case u+2*v > 0.6 || kind > 0.8:
		return r.step(1)
	}
	return r.step(2)
}

func leaves(r ramp, s spot) color.NRGBA {
	u, v, kind, _ := cell(s.x, s.y, 5, 4)
	return r.at(roundness(s.across())*0.85 - u*0.2 - v*0.42 + kind*0.16 - 0.06)
}

func grass(r ramp, s spot) color.NRGBA {
	patch := smooth(s.x, s.y*2+int(chance(s.x, s.y/4, 1)*7), 38, 4)
	tone := 1 + int(patch*1.9)
	for _, blade := range [][2]int{{0, 0}, {1, 1}, {-1, 1}, {-2, 0}, {2, 2}} {
		if root := chance(s.x+blade[0], s.y+blade[1], 5); root < 0.005 {
			return r.step(tone - 1)
		} else if root > 0.996 {
			return r.step(tone + 1)
		}
	}
	return r.step(tone)
}

func soil(r ramp, s spot) color.NRGBA {
	switch {
	case !s.shape.has(s.x, s.y-1) || chance(s.x/2, s.y-1, 1) < 0.012:
		return r.step(0)
	case chance(s.x/2, s.y, 1) < 0.012:
		return r.step(3)
	case !s.shape.has(s.x, s.y-3) || !s.shape.has(s.x-2, s.y) || smooth(s.x, s.y*3, 9, 2) > 0.74:
		return r.step(1)
	}
	return r.step(2)
}

func water(r ramp, s spot) color.NRGBA {
	_, v := s.across()
	return r.at(0.42 + v*0.3 + (smooth(s.x, s.y*8, 12, 6)-0.5)*0.4)
}

// checks takes two tones for the dark squares and two for the light.
func checks(r ramp, s spot) color.NRGBA {
	tone := (s.x/16+s.y/12)%2*2 + 1
	if s.x%16 == 15 || s.y%12 == 11 || math.Abs(smooth(s.x+s.y, s.y, 9, s.x/16)-0.5) < 0.025 {
		tone--
	}
	return r.step(tone)
}

func parquet(r ramp, s spot) color.NRGBA {
	column, run := s.x/12, s.x%12
	if column%2 == 1 {
		run = 11 - run
	}
	slant := s.y + run/2
	if slant%5 == 0 {
		return r.step(0)
	}
	return r.step(1 + column%2 + int(chance(column, slant/5, 1)*1.2))
}

func damask(r ramp, s spot) color.NRGBA {
	x, y := (s.x+s.y/10*6)%12-6, s.y%10-5
	if d := max(x, -x) + max(y, -y); d == 2 || d == 0 || x == 0 && d == 3 {
		return r.step(1)
	}
	return r.step(0)
}

func lattice(r ramp, s spot) color.NRGBA {
	if x, y := s.local(); (x+y)%6 == 0 || (x-y+960)%6 == 0 {
		return over(r[0], s.under)
	}
	return s.under
}

// books fills a shelf with spines in the ramp's colours.
func books(r ramp, s spot) color.NRGBA {
	book, floor := s.x/3, s.shape.box.Max.Y
	top := s.shape.box.Min.Y + int(chance(book, floor, 1)*3.5)
	cloth := r.at(chance(book, floor, 2))
	switch {
	case s.y < top || chance(book, floor, 3) < 0.06:
		return s.under
	case s.x%3 == 2:
		return lit(cloth, -0.45)
	case s.y == top+1 || s.y == floor-2 && chance(book, floor, 4) < 0.5:
		return lit(cloth, 0.7)
	}
	return cloth
}
