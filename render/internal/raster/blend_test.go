package raster

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestRowsAreBlendedAsTheirPixelsAre(t *testing.T) {
	dice := rand.New(rand.NewPCG(1, 1))
	for range 5000 {
		a, b := make([]uint32, dice.IntN(8)), make([]uint32, 8)
		for x := range a {
			if a[x], b[x] = dice.Uint32(), dice.Uint32(); dice.IntN(5) > 0 {
				a[x] |= black
			}
		}
		source, weight := dice.Uint32()|1<<24, dice.Uint32N(256)
		veiled, blended := slices.Clone(a), slices.Clone(a)
		veil(veiled, source)
		blendRows(blended, a, b, weight)
		for x := range a {
			var want uint32
			for shift := 0; shift < 32; shift += 8 {
				want |= (a[x]>>shift&255*(256-weight) + b[x]>>shift&255*weight + 128) >> 8 << shift
			}
			if blended[x] != want || veiled[x] != over(source, a[x]) {
				t.Fatalf("%08x: blended with %08x by %d it is %08x, and under %08x it is %08x", a[x], b[x], weight, blended[x], source, veiled[x])
			}
		}
	}
}
