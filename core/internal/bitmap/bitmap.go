// Package bitmap stores a rectangle of bits so that a row can be scanned a word at a time.
package bitmap

// A Bitmap is framed by zero bits on every side, so a scan along a row of ones always stops, and
// the neighbours of any bit inside can be read without a test.
type Bitmap struct {
	Words []uint64
	// Stride is the number of words from one row to the next.
	Stride int
}

// New returns a bitmap of zeros.
func New(w, h int) Bitmap {
	stride := w/64 + 1
	return Bitmap{Words: make([]uint64, (h+2)*stride+2), Stride: stride}
}

// Blank makes b all zeros in the shape of model, reusing its memory.
func (b *Bitmap) Blank(model *Bitmap) {
	b.Words = append(b.Words[:0], make([]uint64, len(model.Words))...)
	b.Stride = model.Stride
}

// Index returns the position of x,y among the bits of Words. Either may be one outside the rectangle.
func (b *Bitmap) Index(x, y int) int { return ((y+1)*b.Stride+1)<<6 + x }

// Bit returns the bit at an Index.
func (b *Bitmap) Bit(i int) bool { return b.Words[i>>6]>>(i&63)&1 != 0 }

// At returns the bit at x,y.
func (b *Bitmap) At(x, y int) bool { return b.Bit(b.Index(x, y)) }

// Set changes the bit at x,y.
func (b *Bitmap) Set(x, y int, on bool) {
	i := b.Index(x, y)
	if on {
		b.Words[i>>6] |= 1 << (i & 63)
	} else {
		b.Words[i>>6] &^= 1 << (i & 63)
	}
}

// SetRange sets the bits of words from first to last, both included.
func SetRange(words []uint64, first, last int) {
	mask := ^uint64(0) << (first & 63)
	for w := first >> 6; w < last>>6; w++ {
		words[w] |= mask
		mask = ^uint64(0)
	}
	words[last>>6] |= mask & (^uint64(0) >> (63 - last&63))
}

// Full returns a bitmap of ones.
func Full(w, h int) Bitmap {
	b := New(w, h)
	for y := 0; y < h && w > 0; y++ {
		SetRange(b.Words, b.Index(0, y), b.Index(w-1, y))
	}
	return b
}
