package codec

import (
	"math"
	"math/bits"
)

// A setupCopier copies a Vorbis setup header as it reads it, the least significant bit first.
type setupCopier struct {
	from, to      []byte
	read, written int
}

func (c *setupCopier) more() bool { return c.read < 8*len(c.from) }

func (c *setupCopier) put(bit byte) {
	if c.written%8 == 0 {
		c.to = append(c.to, 0)
	}
	c.to[c.written/8] |= bit << (c.written % 8)
	c.written++
}

// pass copies n bits and returns them as a number.
func (c *setupCopier) pass(n int) (v int) {
	for i := 0; i < n && c.more(); i++ {
		bit := c.from[c.read/8] >> (c.read % 8) & 1
		c.put(bit)
		v |= int(bit) << i
		c.read++
	}
	return v
}

// mendSetup works round a fault in the decoder, which reads one class even from a floor that has none,
// as the bass channel of surround sound does. It gives each such floor an unused class.
func mendSetup(header []byte) []byte {
	const magic, plainClass = 7 * 8, 3 + 2 + 8
	c := &setupCopier{from: header}
	c.pass(magic)
	for range c.pass(8) + 1 {
		c.passCodebook()
	}
	c.pass(16 * (c.pass(6) + 1))
	for range c.pass(6) + 1 {
		if kind := c.pass(16); kind != 1 {
			return header
		}
		partitions, classes := make([]int, c.pass(5)), 0
		for i := range partitions {
			partitions[i] = c.pass(4)
			classes = max(classes, partitions[i]+1)
		}
		for i := 0; classes == 0 && i < plainClass; i++ {
			c.put(0)
		}
		var dimensions [16]int
		for class := range classes {
			dimensions[class] = c.pass(3) + 1
			subclasses := c.pass(2)
			c.pass(8*min(subclasses, 1) + 8<<subclasses)
		}
		c.pass(2)
		width := c.pass(4)
		for _, class := range partitions {
			c.pass(width * dimensions[class])
		}
	}
	c.pass(8 * len(header))
	return c.to
}

func (c *setupCopier) passCodebook() {
	c.pass(24)
	dimensions, entries := c.pass(16), c.pass(24)
	if ordered := c.pass(1) == 1; ordered {
		c.pass(5)
		for left := entries; left > 0 && c.more(); {
			left -= c.pass(bits.Len(uint(left)))
		}
	} else {
		sparse := c.pass(1) == 1
		for i := 0; i < entries && c.more(); i++ {
			if !sparse || c.pass(1) == 1 {
				c.pass(5)
			}
		}
	}
	if lookup := c.pass(4); lookup != 0 {
		c.pass(64)
		width, values := c.pass(4)+1, entries*dimensions
		if c.pass(1); lookup == 1 {
			values = int(math.Pow(float64(entries), 1/float64(dimensions)) + 1e-9)
		}
		c.pass(width * values)
	}
}
