package sandbox

import (
	"crypto/sha256"
	encoding "encoding/binary"
	"sync"

	"tallow/core/textfile"
	"tallow/luabind/internal/repair"
)

// Stored is scripts that were compiled when the engine was built.
type Stored map[storedKey][]byte

type storedKey struct {
	name string
	sum  [sha256.Size]byte
}

// Store returns chunks in the form that ReadStored reads.
func Store(chunks []*Chunk) (data []byte) {
	for _, c := range chunks {
		for _, part := range [][]byte{[]byte(c.name), c.sum[:], c.details().program.Store(hooks)} {
			data = append(encoding.AppendUvarint(data, uint64(len(part))), part...)
		}
	}
	return data
}

// ReadStored trusts data, which must be part of the engine.
func ReadStored(data []byte) Stored {
	next := func() (part []byte) {
		size, at := encoding.Uvarint(data)
		part, data = data[at:][:size], data[at:][size:]
		return part
	}
	stored := Stored{}
	for len(data) > 0 {
		key := storedKey{string(next()), [sha256.Size]byte(next())}
		stored[key] = next()
	}
	return stored
}

// Compile is the package's Compile, but takes a stored script's code as it is. Such a script is
// parsed only if its syntax tree is asked for, as when an error in it is explained.
func (s Stored) Compile(name string, text []byte) (*Chunk, error) {
	key := storedKey{name, sha256.Sum256(text)}
	if s[key] == nil {
		return Compile(name, text)
	}
	decoded, err := textfile.Decode(name, text)
	if err != nil {
		return nil, err
	}
	c := &Chunk{name: name, text: decoded, sum: key.sum, main: repair.Restore(name, s[key], hooks)}
	c.details = sync.OnceValue(func() *details {
		d, _ := detailsOf(name, []byte(decoded)) // It has compiled before.
		d.program.Describe(c.main)
		return d
	})
	return c, nil
}
