package asset

import (
	"bytes"
	"runtime"
	"testing"
)

func TestCacheFollowsItsFiles(t *testing.T) {
	var cache Cache[int]
	files := map[string][]byte{"map": make([]byte, 64), "image": make([]byte, 64)}
	decodes := 0
	load := func(want int) {
		t.Helper()
		got, err := cache.Load(func(name string) ([]byte, error) { return files[name], nil }, "map",
			func(read Read, _ []byte) (int, error) {
				decodes++
				_, err := read("image")
				return decodes, err
			})
		if got != want || err != nil {
			t.Fatalf("got decoding %d, %v; want %d", got, err, want)
		}
	}
	load(1)
	load(1)
	files["image"] = bytes.Clone(files["image"])
	load(2)
	files["map"] = bytes.Clone(files["map"])
	load(3)

	clear(files)
	for range 10_000 {
		runtime.GC()
		held := 0
		for range cache.entries.Range {
			held++
		}
		if held == 0 {
			return
		}
		runtime.Gosched() // Cleanups run on a goroutine of their own.
	}
	t.Error("the cache outlived its files")
}
