package codec

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"
)

// The encodings of a WAV file.
const (
	wavPCM        = 1
	wavMSADPCM    = 2
	wavFloat      = 3
	wavALaw       = 6
	wavMuLaw      = 7
	wavIMAADPCM   = 0x11
	wavGSM        = 0x31
	wavMP3        = 0x55
	wavExtensible = 0xfffe
)

// A wavFormat describes the data of a WAV file as a row of equal units: frames, or blocks of ADPCM.
type wavFormat struct {
	order                    binary.ByteOrder
	encoding, channels, bits int
	unitSize                 int
	// extra is what the encoding adds to the format chunk.
	extra []byte
	// framesIn counts the frames in a unit of that size; the last block of ADPCM may be short.
	framesIn func(size int) int
	// decode appends the samples of a unit.
	decode func(samples []float32, unit []byte) []float32
}

// wavChunks returns the first chunk of each name.
func wavChunks(data []byte, order binary.ByteOrder) (map[string][]byte, error) {
	const unknownSize = 0x7fff0000 // and above: written by programs that stream
	chunks := map[string][]byte{}
	unfinished := order.Uint32(data[4:]) <= 36
	for rest := data[12:]; len(rest) >= 8; {
		name, size := string(rest[:4]), int64(order.Uint32(rest[4:]))
		rest = rest[8:]
		if name == "data" && chunks[name] == nil {
			if sizes := chunks["ds64"]; len(sizes) >= 16 && size == math.MaxUint32 {
				size = int64(min(order.Uint64(sizes[8:]), unknownSize))
			}
			if size >= unknownSize || size == 0 && unfinished {
				size = int64(len(rest))
			} else if size > int64(len(rest)) {
				return nil, errTruncated
			}
		}
		switch name {
		case "fmt ", "data", "fact", "smpl", "ds64":
			if chunks[name] == nil {
				chunks[name] = rest[:min(size, int64(len(rest)))]
			}
		}
		rest = rest[min(size+size%2, int64(len(rest))):]
	}
	if chunks["data"] == nil {
		return nil, errTruncated
	}
	return chunks, nil
}

func parseWAV(data []byte) (*File, error) {
	var order binary.ByteOrder = binary.LittleEndian
	if string(data[:4]) == "RIFX" {
		order = binary.BigEndian
	}
	chunks, err := wavChunks(data, order)
	if err != nil {
		return nil, err
	}
	header, samples := chunks["fmt "], chunks["data"]
	if len(header) < 16 {
		return nil, errors.New("it does not say what format its samples have")
	}
	field := func(at int) int { return int(order.Uint16(header[at:])) }
	w := &wavFormat{
		order: order, encoding: field(0), channels: field(2), unitSize: field(12), bits: field(14), extra: header[min(18, len(header)):],
	}
	if w.encoding == wavExtensible && len(header) >= 26 {
		w.encoding = field(24)
	}
	if w.encoding == wavMP3 {
		return parseMP3(samples)
	}
	if err := w.chooseDecoding(); err != nil {
		return nil, err
	}
	f := &File{Rate: int(order.Uint32(header[4:])), open: func() decoder {
		return &wavDecoder{format: w, data: samples, folder: newFolder(w.channels, wavSpeakers)}
	}}
	unitFrames := int64(w.framesIn(w.unitSize))
	f.Frames = int64(len(samples)/w.unitSize)*unitFrames + int64(w.framesIn(len(samples)%w.unitSize))
	if fact := chunks["fact"]; len(fact) >= 4 { // It says how much of the last block is padding.
		if stated := int64(order.Uint32(fact)); stated < f.Frames && stated > f.Frames-unitFrames {
			f.Frames = stated
		}
	}
	if sampler := chunks["smpl"]; len(sampler) >= 60 && order.Uint32(sampler[28:]) > 0 {
		f.LoopStart, f.LoopEnd = int64(order.Uint32(sampler[44:])), int64(order.Uint32(sampler[48:]))+1
	}
	return f, nil
}

func (w *wavFormat) chooseDecoding() error {
	if w.channels == 0 {
		return errors.New("it has no channels")
	}
	var sample func(b []byte) float32
	size := (w.bits + 7) / 8
	if stated := w.unitSize / w.channels; stated > size && stated <= 4 {
		size = stated
	}
	switch {
	case w.encoding == wavIMAADPCM && w.bits == 4 && w.unitSize > 4*w.channels:
		w.framesIn, w.decode = w.imaFrames, w.decodeIMA
		return nil
	case w.encoding == wavMSADPCM && w.bits == 4 && w.unitSize > 7*w.channels:
		w.framesIn, w.decode = w.msFrames, w.decodeMS
		return nil
	case w.encoding == wavPCM && size == 1:
		sample = func(b []byte) float32 { return float32(b[0])/128 - 1 }
	case w.encoding == wavPCM && size >= 2 && size <= 8:
		sample = w.integer
	case w.encoding == wavFloat && size == 4:
		sample = func(b []byte) float32 { return bounded(float64(math.Float32frombits(w.order.Uint32(b)))) }
	case w.encoding == wavFloat && size == 8:
		sample = func(b []byte) float32 { return bounded(math.Float64frombits(w.order.Uint64(b))) }
	case w.encoding == wavALaw && size == 1:
		sample = aLaw
	case w.encoding == wavMuLaw && size == 1:
		sample = muLaw
	case w.encoding == wavGSM:
		return errors.New("it is a WAV file in the GSM encoding; export it as PCM")
	default:
		return fmt.Errorf("it is a WAV file in an encoding that is not known (number %d, %d bits); export it as PCM", w.encoding, w.bits)
	}
	w.unitSize = size * w.channels
	w.framesIn = func(n int) int { return n / w.unitSize }
	w.decode = func(samples []float32, unit []byte) []float32 {
		for ; len(unit) >= size; unit = unit[size:] {
			samples = append(samples, sample(unit[:size]))
		}
		return samples
	}
	return nil
}

func (w *wavFormat) integer(b []byte) float32 {
	var v uint64
	for i := range b {
		if w.order == binary.BigEndian {
			i = len(b) - 1 - i
		}
		v = v>>8 | uint64(b[i])<<56
	}
	return float32(int64(v)) / (1 << 63)
}

// bounded keeps a damaged sample from silencing all that is mixed with it.
func bounded(v float64) float32 {
	const loudest = 8
	if math.IsNaN(v) {
		return 0
	}
	return float32(min(max(v, -loudest), loudest))
}

func aLaw(b []byte) float32 {
	code := b[0] ^ 0x55
	v := int(code&15)<<4 + 8
	if exponent := code >> 4 & 7; exponent > 0 {
		v = (v + 0x100) << (exponent - 1)
	}
	return float32(v*(2*int(code>>7)-1)) / 32768
}

func muLaw(b []byte) float32 {
	const bias = 0x84
	code := ^b[0]
	v := (int(code&15)<<3+bias)<<(code>>4&7) - bias
	return float32(v*(1-2*int(code>>7))) / 32768
}

type wavDecoder struct {
	format  *wavFormat
	data    []byte
	at      int
	samples []float32
	folder  *folder
}

func (d *wavDecoder) rewind() { d.at = 0 }

func (d *wavDecoder) next() ([]float32, bool, error) {
	const enough = 2048
	for d.samples = d.samples[:0]; len(d.samples) < enough && d.at < len(d.data); d.at += d.format.unitSize {
		if unit := d.data[d.at:min(d.at+d.format.unitSize, len(d.data))]; d.format.framesIn(len(unit)) > 0 {
			d.samples = d.format.decode(d.samples, unit)
		}
	}
	return d.folder.stereo(d.samples), d.at < len(d.data), nil
}
