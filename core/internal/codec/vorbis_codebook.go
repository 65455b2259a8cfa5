package codec

import (
	"math"
	"math/bits"
)

// A codebook is what is needed to write one again without its unused entries.
type codebook struct {
	dimensions, entries int
	// used is empty unless the book marks which entries are. It lasts until the next book is taken.
	used []usedEntry
	// A lattice's entries are every combination of its values, which have width bits. They follow the fields at the bit scale.
	lattice              bool
	scale, width, values int
}

type usedEntry struct{ number, length int }

const (
	latticeLookup, listLookup = 1, 2
	scaleBits                 = 32 + 32 + 4 + 1
)

// passCodebook reports whether it left out the unused entries.
func (c *setupCopier) passCodebook(mayThin bool) bool {
	start := c.read
	book := c.takeCodebook()
	end := c.read
	if c.read = start; !mayThin || !book.worthThinning() {
		c.pass(end - start)
		return false
	}
	c.pass(24 + 16)
	c.put(24+2, len(book.used)) // neither ordered nor sparse
	for _, entry := range book.used {
		c.put(5, entry.length-1)
	}
	c.put(4, listLookup)
	c.read = book.scale
	c.pass(scaleBits)
	for _, entry := range book.used {
		for n, i := entry.number, 0; i < book.dimensions; n, i = n/book.values, i+1 {
			c.read = book.scale + scaleBits + n%book.values*book.width
			c.pass(book.width)
		}
	}
	c.read = end
	return true
}

// worthThinning is true only of a full tree of codes, since the decoder has no room for another's branches.
func (b *codebook) worthThinning() bool {
	const mostDimensions, longestCode = 16, 32
	var leaves int64
	for _, entry := range b.used {
		leaves += 1 << (longestCode - entry.length)
	}
	return b.lattice && b.dimensions > 0 && b.dimensions <= mostDimensions && 4*len(b.used) <= b.entries && leaves == 1<<longestCode
}

func (c *setupCopier) takeCodebook() (b codebook) {
	c.take(24)
	b.dimensions, b.entries = c.take(16), c.take(24)
	if ordered := c.take(1) == 1; ordered {
		c.take(5)
		for left := b.entries; left > 0 && c.more(); {
			left -= c.take(bits.Len(uint(left)))
		}
	} else if sparse := c.take(1) == 1; sparse {
		c.used = c.used[:0]
		for i := 0; i < b.entries && c.more(); i++ {
			if c.take(1) == 1 {
				c.used = append(c.used, usedEntry{i, c.take(5) + 1})
			}
		}
		b.used = c.used
	} else {
		c.take(5 * b.entries)
	}
	if lookup := c.take(4); lookup != 0 {
		b.scale = c.read
		c.take(64)
		b.width, b.values, b.lattice = c.take(4)+1, b.entries*b.dimensions, lookup == latticeLookup
		if c.take(1); b.lattice {
			b.values = int(math.Pow(float64(b.entries), 1/float64(b.dimensions)) + 1e-9)
		}
		c.take(b.width * b.values)
	}
	return b
}
