package assets

import (
	"testing"
	"testing/synctest"
	"time"

	"tallow/core/bundle"
)

func TestACacheDropsTheOldestButNothingInUse(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const size = 1 << 20
		made := 0
		c := cache[int]{room: 5 * size / 2, make: func(*bundle.File) (int, int, error) { made++; return made, size, nil }}
		files := []*bundle.File{{}, {}, {}, {}}
		expect := func(file, want int) {
			t.Helper()
			if got, _ := c.get(files[file]); got != want {
				t.Fatalf("file %d gave making %d, want %d", file, got, want)
			}
		}
		for range 2 { // All three are in use, so there is no room and yet none goes.
			expect(0, 1)
			expect(1, 2)
			expect(2, 3)
		}
		<-time.After(inUse) // on the bubble's clock
		expect(0, 1)
		expect(3, 4)
		expect(0, 1)
		expect(1, 5)
		c.pin(files[:2])
		<-time.After(inUse)
		expect(2, 6)
		expect(0, 1)
		expect(1, 5)
		expect(3, 7)
	})
}
