package scene

import (
	"bytes"
	"encoding/binary"
	"fmt"

	"tallow/core/diag"
)

// A Sound is the contents of a WAV, OGG or MP3 file. Players know it by its address.
type Sound struct {
	Name string
	Data []byte
}

// Audio is what should be heard now.
type Audio struct {
	// Music loops; nil is silence. A change fades the old out and the new in, over FadeTicks each.
	Music     *Sound
	FadeTicks int
	// Effects are started once each.
	Effects []*Sound
	// Volumes run from 0 to 1.
	MusicVolume, EffectVolume float64
}

// maxSoundBytes is the size of the largest sound file that is read.
const maxSoundBytes = 64 << 20

// Check returns a *diag.Diagnostic if s is plainly not a whole WAV, Ogg Vorbis or MP3 file.
// Damage further in only shows when it is played.
func (s *Sound) Check() error {
	if cause := soundFault(s.Data); cause != "" {
		return diag.At(s.Name, 0, "cannot read the sound: %s", cause).WithHint("use a WAV, Ogg Vorbis or MP3 file")
	}
	return nil
}

func soundFault(data []byte) string {
	const shortest = 44 // a WAV header
	switch {
	case len(data) == 0:
		return "the file is empty"
	case len(data) > maxSoundBytes:
		return fmt.Sprintf("it is larger than %d MB", maxSoundBytes>>20)
	case len(data) < shortest:
		return "the file is too short to be a sound"
	case string(data[:4]) == "RIFF" && string(data[8:12]) == "WAVE":
		return wavFault(data[12:])
	case string(data[:4]) == "OggS":
		return oggFault(data)
	case string(data[:3]) == "ID3" || data[0] == 0xff && data[1]&0xe0 == 0xe0:
		return ""
	}
	return "its format is not known"
}

const truncated = "the file is truncated"

func wavFault(chunks []byte) string {
	const unknownSize = 0x7fff0000 // and above: written by programs that stream
	for len(chunks) >= 8 {
		size := int64(binary.LittleEndian.Uint32(chunks[4:]))
		rest := int64(len(chunks) - 8)
		if string(chunks[:4]) == "data" && (size <= rest || size >= unknownSize) {
			return ""
		}
		chunks = chunks[8+min(size+size%2, rest):]
	}
	return truncated
}

func oggFault(data []byte) string {
	const header = 27
	if !bytes.Contains(data[:min(len(data), 512)], []byte("\x01vorbis")) {
		return "it is an Ogg file, but not Vorbis"
	}
	for bytes.HasPrefix(data, []byte("OggS")) {
		if len(data) < header || len(data) < header+int(data[header-1]) {
			return truncated
		}
		size := header + int(data[header-1])
		for _, segment := range data[header:size] {
			size += int(segment)
		}
		if size > len(data) {
			return truncated
		}
		data = data[size:]
	}
	return ""
}
