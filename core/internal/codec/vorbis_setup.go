package codec

import "math/bits"

// A setupCopier copies a Vorbis setup header as it reads it, the least significant bit first.
type setupCopier struct {
	from, to      []byte
	read, written int
	// thinned are the codebooks that have lost their unused entries, and numbered those whose entries' numbers matter.
	thinned, numbered [256]bool
	used              []usedEntry
}

func (c *setupCopier) more() bool { return c.read < 8*len(c.from) }

// take returns the next n bits as a number. Past the end they are 0.
func (c *setupCopier) take(n int) (v int) {
	for i := 0; i < n && c.more(); i++ {
		v |= int(c.from[c.read/8]>>(c.read%8)&1) << i
		c.read++
	}
	return v
}

func (c *setupCopier) put(n, v int) {
	for i := range n {
		if c.written%8 == 0 {
			c.to = append(c.to, 0)
		}
		c.to[c.written/8] |= byte(v>>i&1) << (c.written % 8)
		c.written++
	}
}

// pass copies n bits, or all that are left, and returns them as a number if they are few.
func (c *setupCopier) pass(n int) (v int) {
	const piece = 24
	for n = min(n, 8*len(c.from)-c.read); n > 0; n -= piece {
		v = c.take(min(n, piece))
		c.put(min(n, piece), v)
	}
	return v
}

// mendSetup returns a header that means the same, and works round two faults in the decoder.
//
// It reads one class even from a floor that has none, as the bass channel of surround sound does; so each
// such floor gets an unused class. And it works out even the unused entries of a codebook, which are two
// thirds of a usual stream's memory; so those are left out.
func mendSetup(header []byte) []byte {
	const magic = 7 * 8
	var kept [256]bool
	for {
		c := &setupCopier{from: header, to: make([]byte, 0, 2*len(header))}
		c.pass(magic)
		for book := range c.pass(8) + 1 {
			c.thinned[book] = c.passCodebook(!kept[book])
		}
		c.pass(16 * (c.pass(6) + 1))
		for range c.pass(6) + 1 {
			if kind := c.pass(16); kind != 1 {
				return header
			}
			c.passFloor()
		}
		for range c.pass(6) + 1 {
			c.passResidue()
		}
		c.pass(8 * len(header))
		again := false
		for book, numbered := range c.numbered {
			if numbered && c.thinned[book] {
				kept[book], again = true, true
			}
		}
		if !again {
			return c.to
		}
	}
}

func (c *setupCopier) passFloor() {
	const plainClass = 3 + 2 + 8
	partitions, classes := make([]int, c.pass(5)), 0
	for i := range partitions {
		partitions[i] = c.pass(4)
		classes = max(classes, partitions[i]+1)
	}
	if classes == 0 {
		c.put(plainClass, 0)
	}
	var dimensions [16]int
	for class := range classes {
		dimensions[class] = c.pass(3) + 1
		subclasses := c.pass(2)
		if subclasses > 0 {
			c.numbered[c.pass(8)] = true
		}
		for range 1 << subclasses {
			if book := c.pass(8) - 1; book >= 0 {
				c.numbered[book] = true
			}
		}
	}
	c.pass(2)
	width := c.pass(4)
	for _, class := range partitions {
		c.pass(width * dimensions[class])
	}
}

func (c *setupCopier) passResidue() {
	c.pass(16 + 3*24)
	classes, books := c.pass(6)+1, 0
	c.numbered[c.pass(8)] = true
	for range classes {
		books += bits.OnesCount(uint(c.pass(3)))
		books += bits.OnesCount(uint(c.pass(5 * c.pass(1))))
	}
	c.pass(8 * books)
}
