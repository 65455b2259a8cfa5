package codec

import (
	"encoding/binary"
	"errors"
	"strconv"
	"strings"

	"github.com/jfreymuth/vorbis"
)

func parseOgg(data []byte) (*File, error) {
	links, err := oggLinks(data)
	if err != nil {
		return nil, err
	}
	f := &File{open: func() decoder { return &vorbisDecoder{links: links, ready: -1} }}
	for i, l := range links {
		_, headers, err := l.headers()
		if err != nil {
			return nil, err
		}
		rate := int(binary.LittleEndian.Uint32(headers[0][12:]))
		if i == 0 {
			f.Rate = rate
			f.readLoopTags(headers[1][7:])
		} else if rate != f.Rate {
			return nil, errors.New("it joins recordings of different sample rates")
		}
		f.Frames += l.frames
	}
	return f, nil
}

// headers returns the identification, the comments and the setup, and the packets after them.
func (l link) headers() (audio packets, headers [3][]byte, err error) {
	audio = packets{rest: l.data, serial: l.serial}
	for i := range headers {
		var found bool
		if headers[i], found = audio.next(nil); !found {
			return audio, headers, errTruncated
		}
		if !vorbis.IsHeader(headers[i]) || int(headers[i][0]) != 2*i+1 {
			return audio, headers, errDamaged
		}
	}
	if len(headers[0]) < 30 || headers[0][11] == 0 {
		return audio, headers, errDamaged
	}
	return audio, headers, nil
}

// readLoopTags takes LOOPSTART, and LOOPEND or LOOPLENGTH, from a block of Vorbis comments. They count frames.
func (f *File) readLoopTags(block []byte) {
	take := func() string {
		if len(block) < 4 {
			block = nil
			return ""
		}
		size := min(int64(binary.LittleEndian.Uint32(block)), int64(len(block)-4))
		text := block[4:][:size]
		block = block[4+size:]
		return string(text[:min(size, 64)])
	}
	take() // the encoder's name
	var length int64
	for block = block[min(4, len(block)):]; len(block) > 0; {
		name, text, _ := strings.Cut(take(), "=")
		value, _ := strconv.ParseInt(strings.TrimSpace(text), 10, 64) // Zero is as good as no tag.
		switch strings.ReplaceAll(strings.ToUpper(name), "_", "") {
		case "LOOPSTART":
			f.LoopStart = value
		case "LOOPEND":
			f.LoopEnd = value
		case "LOOPLENGTH":
			length = value
		}
	}
	if length > 0 {
		f.LoopEnd = f.LoopStart + length
	}
}

type vorbisDecoder struct {
	links []link
	// link is being played, and ready is the one whose headers the codec has.
	link, ready int
	codec       vorbis.Decoder
	// first is the ready link's audio from its beginning.
	first, audio packets
	framesLeft   int64

	packet  []byte
	samples []float32
	folder  *folder
}

func (d *vorbisDecoder) rewind() {
	if d.link = 0; d.ready == 0 {
		d.codec.Clear()
		d.audio, d.framesLeft = d.first, d.links[0].frames
	}
}

func (d *vorbisDecoder) setUp() error {
	audio, headers, err := d.links[d.link].headers()
	d.codec = vorbis.Decoder{}
	if err != nil || d.codec.ReadHeader(headers[0]) != nil {
		return errDamaged
	}
	if d.codec.ReadHeader(mendSetup(headers[2])) != nil {
		return errDamaged
	}
	d.ready, d.first, d.audio, d.framesLeft = d.link, audio, audio, d.links[d.link].frames
	d.samples, d.folder = make([]float32, d.codec.BufferSize()), newFolder(d.codec.Channels(), vorbisSpeakers)
	return nil
}

func (d *vorbisDecoder) next() ([]float32, bool, error) {
	if d.link == len(d.links) {
		return nil, false, nil
	}
	if d.ready != d.link {
		if err := d.setUp(); err != nil {
			return nil, false, err
		}
	}
	var found bool
	if d.packet, found = d.audio.next(d.packet[:0]); !found {
		d.link++
		return nil, true, nil
	}
	if len(d.packet) == 0 || d.packet[0]&1 == 1 {
		return nil, true, nil // It is not audio.
	}
	samples, err := d.codec.DecodeInto(d.packet, d.samples)
	if err != nil {
		return nil, false, errDamaged
	}
	block := d.folder.stereo(samples)
	block = block[:min(int64(len(block)), 2*d.framesLeft)]
	d.framesLeft -= int64(len(block) / 2)
	return block, true, nil
}
