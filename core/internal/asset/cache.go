// Package asset has what the readers of a game's files share: a cache, paths and JSON errors.
package asset

import (
	"runtime"
	"sync"
	"weak"
)

// Read returns a file by its slash path. The bytes never change afterwards.
type Read = func(name string) ([]byte, error)

// A version tells one reading of a file from another by the address of its bytes.
type version struct {
	name  string
	first weak.Pointer[byte]
	size  int
}

func versionOf(name string, data []byte) version {
	if len(data) == 0 {
		return version{name: name}
	}
	return version{name, weak.Make(&data[0]), len(data)}
}

type entry[T any] struct {
	value T
	needs []version
}

// A Cache remembers what was decoded from a file for as long as something else keeps the file's
// bytes, so it is as large as the games that are open. The zero value is ready and safe to share.
type Cache[T any] struct {
	entries sync.Map
}

// Load returns what decode makes of the named file. It calls decode again only when read gives
// other bytes for that file or for one that decode read. The value must not point into data.
func (c *Cache[T]) Load(read Read, name string, decode func(read Read, data []byte) (T, error)) (T, error) {
	data, err := read(name)
	if err != nil {
		var none T
		return none, &UnreadableError{Name: name, Cause: err}
	}
	key := versionOf(name, data)
	if found, ok := c.entries.Load(key); ok {
		if known, ok := found.(entry[T]); ok && unchanged(read, known.needs) {
			return known.value, nil
		}
	}
	var needs []version
	value, err := decode(func(other string) ([]byte, error) {
		data, err := read(other)
		needs = append(needs, versionOf(other, data))
		return data, err
	}, data)
	if err != nil || len(data) == 0 {
		return value, err
	}
	if _, replaced := c.entries.Swap(key, entry[T]{value, needs}); !replaced {
		runtime.AddCleanup(&data[0], func(key version) { c.entries.Delete(key) }, key)
	}
	return value, nil
}

func unchanged(read Read, needs []version) bool {
	for _, need := range needs {
		// A file that cannot be read has no bytes, which is a version like any other.
		if data, _ := read(need.name); versionOf(need.name, data) != need {
			return false
		}
	}
	return true
}
