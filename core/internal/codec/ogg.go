package codec

import (
	"bytes"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"math/bits"
)

const (
	pageHeader = 27
	// The flags of a page.
	pageFirst, pageLast = 2, 4
)

type page struct {
	size   int
	flags  byte
	serial uint32
	// position counts the frames up to the last packet that ends here, or is -1.
	position       int64
	segments, body []byte
}

// pageAt returns the page with which data begins.
func pageAt(data []byte) (p page, whole bool) {
	if len(data) < pageHeader || len(data) < pageHeader+int(data[pageHeader-1]) {
		return page{}, false
	}
	p = page{
		flags: data[5], position: int64(binary.LittleEndian.Uint64(data[6:])), serial: binary.LittleEndian.Uint32(data[14:]),
		segments: data[pageHeader:][:data[pageHeader-1]],
	}
	p.size = pageHeader + len(p.segments)
	for _, segment := range p.segments {
		p.size += int(segment)
	}
	if p.size > len(data) {
		return page{}, false
	}
	p.body = data[pageHeader+len(p.segments) : p.size]
	return p, true
}

// intact checks a page's checksum. That is the common CRC-32 with its bits the other way round,
// so reversing them lets the processor's own instruction do the work.
func intact(page []byte, scratch *[]byte) bool {
	const at = 22
	b := append(append((*scratch)[:0], page...), 0, 0, 0, 0, 0, 0, 0)
	*scratch = b
	clear(b[at : at+4])
	for i := 0; i < len(page); i += 8 {
		binary.BigEndian.PutUint64(b[i:], bits.Reverse64(binary.LittleEndian.Uint64(b[i:])))
	}
	return bits.Reverse32(^crc32.Update(^uint32(0), crc32.IEEETable, b[:len(page)])) == binary.LittleEndian.Uint32(page[at:])
}

// A link is one Vorbis stream. Files that were joined end to end have several.
type link struct {
	// data begins at the link's first page.
	data   []byte
	serial uint32
	frames int64
}

func oggLinks(data []byte) (links []link, err error) {
	var scratch []byte
	ended := true
	for bytes.HasPrefix(data, []byte("OggS")) {
		p, whole := pageAt(data)
		if !whole {
			return nil, errTruncated
		}
		switch {
		case p.flags&pageFirst != 0 && bytes.HasPrefix(p.body, []byte("OpusHead")):
			return nil, errors.New("it is an Ogg file, but Opus and not Vorbis")
		case !intact(data[:p.size], &scratch):
			return nil, errDamaged
		case p.flags&pageFirst != 0 && ended && bytes.HasPrefix(p.body, []byte("\x01vorbis")):
			links, ended = append(links, link{data: data, serial: p.serial}), false
		case !ended && p.serial == links[len(links)-1].serial:
			last := &links[len(links)-1]
			last.frames, ended = max(last.frames, min(p.position, 1<<40)), p.flags&pageLast != 0
		}
		data = data[p.size:]
	}
	if len(links) == 0 {
		return nil, errors.New("it is an Ogg file, but not Vorbis")
	}
	if !ended && bytes.Contains(data, []byte("OggS")) {
		return nil, errDamaged
	}
	return links, nil
}

// packets takes apart the pages of a link.
type packets struct {
	rest           []byte
	serial         uint32
	segments, body []byte
	ended          bool
}

// next appends a packet to buffer, or returns false at the end.
func (p *packets) next(buffer []byte) ([]byte, bool) {
	for {
		size, complete := 0, false
		for len(p.segments) > 0 && !complete {
			size, complete, p.segments = size+int(p.segments[0]), p.segments[0] < 255, p.segments[1:]
		}
		if buffer, p.body = append(buffer, p.body[:size]...), p.body[size:]; complete {
			return buffer, true
		}
		page, whole := pageAt(p.rest)
		if !whole || p.ended {
			return buffer, false
		}
		if p.rest = p.rest[page.size:]; page.serial == p.serial {
			p.segments, p.body, p.ended = page.segments, page.body, page.flags&pageLast != 0
		}
	}
}
