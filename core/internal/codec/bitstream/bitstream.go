// Package bitstream reads bits, the most significant first.
package bitstream

import (
	"encoding/binary"
	"math/bits"
)

// A Reader gives zeros past the end of Data.
type Reader struct {
	Data []byte
	// At counts the bits that have been read.
	At int
}

// Overrun reports whether more has been read than Data has.
func (r *Reader) Overrun() bool { return r.At > 8*len(r.Data) }

// Peek returns the next n bits, 56 at most.
func (r *Reader) Peek(n uint) uint64 {
	var word uint64
	if at := r.At >> 3; at+8 <= len(r.Data) {
		word = binary.BigEndian.Uint64(r.Data[at:])
	} else if at < len(r.Data) {
		var last [8]byte
		copy(last[:], r.Data[at:])
		word = binary.BigEndian.Uint64(last[:])
	}
	return word << (r.At & 7) >> (64 - n)
}

// Read takes n bits, 56 at most.
func (r *Reader) Read(n uint) int64 {
	v := r.Peek(n)
	r.At += int(n)
	return int64(v)
}

// Int takes n bits, 31 at most.
func (r *Reader) Int(n uint) int { return int(r.Read(n)) }

// Flag takes one bit.
func (r *Reader) Flag() bool { return r.Read(1) == 1 }

// Signed takes a number of n bits in two's complement.
func (r *Reader) Signed(n uint) int64 { return r.Read(n) << (64 - n) >> (64 - n) }

// Unary counts zeros, and takes the one that ends them.
func (r *Reader) Unary() int64 {
	var count int64
	for !r.Overrun() {
		zeros := bits.LeadingZeros32(uint32(r.Peek(32)))
		r.At, count = r.At+zeros, count+int64(zeros)
		if zeros < 32 {
			r.At++
			break
		}
	}
	return count
}
