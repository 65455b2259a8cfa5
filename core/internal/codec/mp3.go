package codec

import (
	"encoding/binary"
	"errors"
	"math/bits"

	"tallow/core/internal/codec/mp3"
)

// An MP3 decoder's output lags by decoderDelay frames, and encoders that do not say add usualDelay.
const decoderDelay, usualDelay = 529, 576

// mp3Frames walks the frames of a recording, past tags and whatever else lies between them.
type mp3Frames struct {
	rest []byte
	// kind is the first frame's header, or zero before that.
	kind mp3.Header
	// freeSize is the size of the frames of a recording in free format, or else zero.
	freeSize int
}

// framesOf prepares to walk data. The size of frames in free format shows only in how far apart they are.
func framesOf(data []byte) mp3Frames {
	const smallest, largest = 12, 5760
	first, ok := mp3.HeaderAt(data)
	if !ok || !first.Free() {
		return mp3Frames{rest: data}
	}
	for size := smallest; size <= largest; size++ {
		// Three frames in a row are no accident.
		at, count := 0, 0
		for ; count < 3 && at < len(data); count++ {
			h, ok := mp3.HeaderAt(data[at:])
			if !ok || !h.Free() || !h.Matches(first) {
				break
			}
			at += h.Size(size)
		}
		if count == 3 || at == len(data) {
			return mp3Frames{rest: data, freeSize: size}
		}
	}
	return mp3Frames{rest: data}
}

func (m *mp3Frames) next() (h mp3.Header, frame []byte) {
	for inStep := m.kind != 0; len(m.rest) > 0; inStep = false {
		h, ok := mp3.HeaderAt(m.rest)
		if ok && h.Free() == (m.freeSize > 0) && (m.kind == 0 || h.Matches(m.kind)) {
			if size := h.Size(m.freeSize); size <= len(m.rest) && (inStep || continues(h, m.rest[size:])) {
				m.kind, frame, m.rest = h, m.rest[:size], m.rest[size:]
				return h, frame
			}
		}
		m.rest = m.rest[max(tagSize(m.rest), 1):]
	}
	return 0, nil
}

// continues reports whether rest can follow a frame. Other data can look like one header, but seldom like two in a row.
func continues(h mp3.Header, rest []byte) bool {
	following, ok := mp3.HeaderAt(rest)
	return ok && following.Matches(h) || len(rest) == 0
}

func parseMP3(data []byte) (*File, error) {
	start := framesOf(data)
	walk := start
	h, first := walk.next()
	if first == nil {
		return nil, errors.New("it holds no MP3 sound")
	}
	delay, padding, isTag := readInfoFrame(h, first)
	if isTag {
		start = walk
	}
	// The last frames are remembered for guessPadding: enough to fill the decoder's memory.
	var latest [32]mp3Frames
	count := 0
	for walk = start; ; count++ {
		here := walk
		if _, frame := walk.next(); frame == nil {
			break
		}
		latest[count%len(latest)] = here
	}
	if count == 0 {
		return nil, errTruncated
	}
	f := &File{Rate: h.Rate(), Frames: int64(count * h.Samples()), open: func() decoder {
		return &mp3Decoder{start: start, frames: start}
	}}
	if delay > 0 || padding > 0 {
		f.lead = int64(delay + decoderDelay)
		f.Frames = max(f.Frames-f.lead-int64(max(padding-decoderDelay, 0)), 0)
	} else {
		tail := latest[max(count-len(latest), 0)%len(latest)]
		f.LoopStart, f.LoopEnd = usualDelay+decoderDelay, f.Frames-guessPadding(tail)
	}
	return f, nil
}

// readInfoFrame reads the silent frame in which an encoder notes how many frames it added at each end.
func readInfoFrame(h mp3.Header, frame []byte) (delay, padding int, isTag bool) {
	at := 4 + h.SideSize()
	if len(frame) < at+8 || string(frame[at:at+4]) != "Xing" && string(frame[at:at+4]) != "Info" {
		return 0, 0, len(frame) >= 40 && string(frame[36:40]) == "VBRI"
	}
	const hasIndex, indexSize, delayField = 4, 100, 21
	fields := binary.BigEndian.Uint32(frame[at+4:]) & 15
	at += 8 + 4*bits.OnesCount32(fields&^hasIndex) + delayField
	if fields&hasIndex != 0 {
		at += indexSize
	}
	if at+3 > len(frame) || frame[at-delayField] == 0 {
		return 0, 0, true
	}
	return int(frame[at])<<4 | int(frame[at+1])>>4, int(frame[at+1]&15)<<8 | int(frame[at+2]), true
}

// guessPadding returns how many quiet frames end a recording, up to what an encoder adds.
// Left in, they would be a gap in every loop.
func guessPadding(tail mp3Frames) int64 {
	const mostPadding, quiet = 2304, 0.1 // of the peak
	var samples []float32
	d := &mp3Decoder{frames: tail}
	for block, more, _ := d.next(); more; block, more, _ = d.next() {
		samples = append(samples, block...)
	}
	samples = samples[max(len(samples)-4*mostPadding, 0):]
	var peak float32
	for _, v := range samples {
		peak = max(peak, v, -v)
	}
	end := len(samples)
	for end > 0 && len(samples)-end < 2*mostPadding && max(samples[end-1], -samples[end-1]) < peak*quiet {
		end--
	}
	return int64(len(samples)-end) / 2
}

type mp3Decoder struct {
	start, frames mp3Frames
	codec         mp3.Decoder
}

func (d *mp3Decoder) rewind() { d.frames, d.codec = d.start, mp3.Decoder{} }

func (d *mp3Decoder) next() ([]float32, bool, error) {
	h, frame := d.frames.next()
	if frame == nil {
		return nil, false, nil
	}
	return d.codec.Decode(h, frame), true, nil
}
