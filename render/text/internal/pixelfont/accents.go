package pixelfont

import (
	"image"
	"slices"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

type side uint8

const (
	above side = iota
	below
	belowRight
	topRight
)

// An accent has a drawing for letters of an odd width, and may have another for those of an even one.
type accent struct {
	side      side
	odd, even []string
}

const acute, diaeresis = '\u0301', '\u0308'

var accents = map[rune]accent{
	'\u0300':  {above, []string{"#..", ".#."}, []string{"#.", ".#"}},
	acute:     {above, []string{"..#", ".#."}, []string{".#", "#."}},
	'\u0302':  {above, []string{".#.", "#.#"}, []string{".##.", "#..#"}},
	'\u0303':  {above, []string{".##.#", "#..#."}, []string{".#.#", "#.#."}},
	'\u0304':  {above, []string{"###"}, []string{"####"}},
	'\u0306':  {above, []string{"#...#", ".###."}, []string{"#..#", "####"}},
	'\u0307':  {above, []string{"#"}, nil},
	diaeresis: {above, []string{"#.#"}, []string{"#..#"}},
	'\u0309':  {above, []string{"##", ".#"}, nil},
	'\u030a':  {above, []string{".#.", "#.#", ".#."}, nil},
	'\u030b':  {above, []string{".#..#", "#..#."}, nil},
	'\u030c':  {above, []string{"#.#", ".#."}, []string{"#..#", ".##."}},
	'\u031b':  {topRight, []string{".#", "#."}, nil},
	'\u0323':  {below, []string{".", "#"}, nil},
	'\u0326':  {below, []string{"..", ".#", "#."}, nil},
	'\u0327':  {below, []string{".#.", "##."}, []string{"..#.", ".##."}},
	'\u0328':  {belowRight, []string{"#.", "##"}, nil},
}

var dotless = map[rune]rune{'i': 'ı', 'і': 'ı', 'j': 'ȷ'}

// addAccented adds every letter that Unicode makes of one in all and of known accents.
func addAccented(all map[rune]letter) {
	for _, block := range [][2]rune{{0xc0, 0x24f}, {0x370, 0x4ff}, {0x1e00, 0x1eff}} {
		for r := block[0]; r <= block[1]; r++ {
			if _, drawn := all[r]; drawn {
				continue
			}
			if l, made := compose(all, []rune(norm.NFD.String(string(r)))); made {
				all[r] = l
			}
		}
	}
}

func compose(all map[rune]letter, parts []rune) (letter, bool) {
	base, marks := parts[0], parts[1:]
	if plain, dotted := dotless[base]; dotted && slices.ContainsFunc(marks, func(m rune) bool { return accents[m].side == above }) {
		base = plain
	}
	l, known := all[base]
	for _, mark := range marks {
		a, ok := accents[mark]
		if !known || !ok {
			return letter{}, false
		}
		if mark == acute && unicode.Is(unicode.Greek, base) && unicode.IsUpper(base) {
			l = l.with(drawn(0, "#", "#"), image.Pt(-2, capitalHeight-1)) // Greek sets it before a capital.
		} else {
			l = l.accented(a)
		}
	}
	return l, known
}

func (l letter) accented(a accent) letter {
	rows := a.odd
	if l.width%2 == 0 && a.even != nil {
		rows = a.even
	}
	mark, box := drawn(0, rows...), l.bounds()
	at := image.Pt((l.width-mark.width+1)>>1, min(box.Min.Y, 0)-1)
	switch a.side {
	case above:
		at.Y = box.Max.Y + len(rows)
		if box.Max.Y > capitalHeight || len(rows) > 2 && box.Max.Y > smallHeight {
			at.Y-- // There is no room for a gap.
		}
	case belowRight:
		at.X = max(l.width-mark.width, 0)
	case topRight:
		at = image.Pt(l.width, box.Max.Y)
	case below:
	}
	return l.with(mark, at)
}

// with returns l and a mark whose top left corner is at a place, moved right if the mark sticks out.
func (l letter) with(mark letter, at image.Point) letter {
	pixels := slices.Clone(l.pixels)
	for _, p := range mark.pixels {
		if p = p.Add(at); !slices.Contains(pixels, p) {
			pixels = append(pixels, p)
		}
	}
	box := letter{pixels: pixels}.bounds()
	shift := max(-box.Min.X, 0)
	for i := range pixels {
		pixels[i].X += shift
	}
	return letter{pixels, max(l.width, box.Max.X) + shift}
}
