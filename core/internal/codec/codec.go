// Package codec reads WAV, Ogg Vorbis, MP3 and FLAC files from memory, a block at a time.
//
// Every stream is stereo, left and right in turn, from -1 to 1. A frame is one sample of both.
package codec

import (
	"bytes"
	"errors"
	"fmt"
)

const (
	maxBytes = 64 << 20
	maxRate  = 768_000
)

var (
	errTruncated = errors.New("the file is truncated")
	errDamaged   = errors.New("the file is damaged")
)

// A File is a sound whose structure has been checked.
type File struct {
	// Rate is the frames in a second.
	Rate   int
	Frames int64
	// A loop plays from the beginning to LoopEnd, and then from LoopStart, which is before it.
	LoopStart, LoopEnd int64

	// lead is how many of the decoder's first frames are no part of the sound.
	lead int64
	open func() decoder
}

// A decoder gives blocks, each valid until the next call. A block may be empty.
type decoder interface {
	// next returns false at the end.
	next() ([]float32, bool, error)
	rewind()
}

// Parse finds the format of data by its contents. Its error is the cause alone, to follow the file's name.
// It takes a few milliseconds for a long piece of music, and decodes next to nothing.
func Parse(data []byte) (*File, error) {
	switch {
	case len(data) == 0:
		return nil, errors.New("the file is empty")
	case len(data) > maxBytes:
		return nil, fmt.Errorf("it is larger than %d MB", maxBytes>>20)
	case len(data) < 44: // a WAV header
		return nil, errors.New("the file is too short to be a sound")
	}
	f, err := parseFormat(data)
	if err != nil {
		return nil, err
	}
	if f.Rate < 1 || f.Rate > maxRate {
		return nil, fmt.Errorf("it has %d samples a second, and the limit is %d", f.Rate, maxRate)
	}
	if f.LoopEnd <= 0 || f.LoopEnd > f.Frames {
		f.LoopEnd = f.Frames
	}
	if f.LoopStart < 0 || f.LoopStart >= f.LoopEnd {
		f.LoopStart, f.LoopEnd = 0, f.Frames
	}
	return f, nil
}

func parseFormat(data []byte) (*File, error) {
	body := data[tagSize(data):]
	is := func(at int, magic string) bool { return bytes.HasPrefix(body[min(at, len(body)):], []byte(magic)) }
	switch {
	case (is(0, "RIFF") || is(0, "RIFX") || is(0, "RF64") || is(0, "BW64")) && is(8, "WAVE"):
		return parseWAV(body)
	case is(0, "OggS"):
		return parseOgg(body)
	case is(0, "fLaC"):
		return parseFLAC(body)
	case is(0, "FORM") && is(8, "AIF"):
		return nil, errors.New("it is an AIFF file")
	case is(4, "ftyp") || is(0, "\xff\xf1") || is(0, "\xff\xf9"):
		return nil, errors.New("it is an AAC or M4A file")
	case is(0, "MThd"):
		return nil, errors.New("it is a MIDI file")
	case len(body) == 0:
		return nil, errTruncated
	case len(body) < len(data) || body[0] == 0xff || body[0] == 0:
		return parseMP3(body)
	}
	return nil, errors.New("its format is not known")
}

// tagSize returns the length of the ID3 tags with which data begins.
func tagSize(data []byte) int {
	const header, hasFooter = 10, 0x10
	at := 0
	for len(data)-at >= header && string(data[at:at+3]) == "ID3" {
		size := 0
		for _, b := range data[at+6 : at+header] {
			size = size<<7 | int(b&0x7f)
		}
		if data[at+5]&hasFooter != 0 {
			size += header
		}
		at = min(at+header+size, len(data))
	}
	return at
}

// A Stream decodes a File from its beginning.
type Stream struct {
	file    *File
	decoder decoder
	// at is the frame that comes next; it is negative within the lead.
	at  int64
	err error
}

// Open returns a new Stream. Streams of one File are independent.
func (f *File) Open() *Stream {
	return &Stream{file: f, decoder: f.open(), at: -f.lead}
}

// Next returns some frames, which are valid until the next call, or nil at the end.
func (s *Stream) Next() (block []float32) {
	defer func() {
		if recover() != nil { // The Vorbis decoder trusts its input.
			block, s.err = nil, errDamaged
		}
	}()
	for more := true; more && s.err == nil && s.at < s.file.Frames; {
		block, more, s.err = s.decoder.next()
		start := s.at
		s.at += int64(len(block) / 2)
		if from, to := max(start, 0), min(s.at, s.file.Frames); from < to {
			return block[2*(from-start) : 2*(to-start)]
		}
	}
	return nil
}

// Err returns why the stream ended early, or nil.
func (s *Stream) Err() error { return s.err }

// Rewind goes back to the beginning.
func (s *Stream) Rewind() {
	s.decoder.rewind()
	s.at, s.err = -s.file.lead, nil
}
