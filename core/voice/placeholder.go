package voice

import (
	"bytes"
	"encoding/binary"
	"errors"
	"slices"
)

// A placeholder is a WAV file that ends with this chunk, which editors do not carry over to a new recording.
const placeholderChunk = "tlwp\x0c\x00\x00\x00placeholder\x00"

// IsPlaceholder reports whether a recording is one that Placeholder made.
func IsPlaceholder(data []byte) bool { return bytes.HasSuffix(data, []byte(placeholderChunk)) }

// Placeholder marks a plain WAV file as one. Its header may have been written for a stream of unknown length.
func Placeholder(wav []byte) ([]byte, error) {
	const header = 44
	if len(wav) < header || string(wav[:4]) != "RIFF" || string(wav[header-8:header-4]) != "data" {
		return nil, errors.New("it is not a plain WAV file")
	}
	samples := (len(wav) - header) &^ 1
	marked := slices.Concat(wav[:header+samples], []byte(placeholderChunk))
	binary.LittleEndian.PutUint32(marked[4:], uint32(len(marked)-8))
	binary.LittleEndian.PutUint32(marked[header-4:], uint32(samples))
	return marked, nil
}
