package mixer

import "tallow/core/internal/codec"

// A cursor is a stream that can be taken in pieces of any length.
type cursor struct {
	stream *codec.Stream
	// at is the frame with which unread begins.
	at     int64
	unread []float32
}

// take returns some frames that lie before end, or none if it has got there.
func (c *cursor) take(end int64) []float32 {
	if len(c.unread) == 0 && c.at < end {
		c.unread = c.stream.Next()
	}
	taken := c.unread[:min(int64(len(c.unread)), 2*(end-c.at))]
	c.at, c.unread = c.at+int64(len(taken)/2), c.unread[len(taken):]
	return taken
}

// A playhead goes through a file once, or round its loop for ever.
type playhead struct {
	file  *codec.File
	loops bool
	cursor
	// spare is on its way to the loop's start, a little at a time: decoding a long introduction
	// all at once when the loop comes round would leave a gap. It sets out when as much is left to play.
	spare cursor
}

func newPlayhead(file *codec.File, loops bool) *playhead {
	p := &playhead{file: file, loops: loops, cursor: cursor{stream: file.Open()}}
	if loops {
		p.spare.stream = file.Open()
	}
	return p
}

// next returns some frames, which are valid until the next call, or none at the end.
func (p *playhead) next() []float32 {
	if !p.loops {
		return p.take(p.file.Frames)
	}
	const haste = 8 // blocks of the spare to each that is played
	for n := 0; n < haste && p.file.LoopEnd-p.at <= p.file.LoopStart; n++ {
		p.spare.take(p.file.LoopStart)
	}
	if block := p.take(p.file.LoopEnd); len(block) > 0 || p.stream.Err() != nil {
		return block
	}
	for more := true; more; {
		more = len(p.spare.take(p.file.LoopStart)) > 0
	}
	p.stream.Rewind()
	p.cursor, p.spare = p.spare, cursor{stream: p.stream}
	return p.take(p.file.LoopEnd)
}
