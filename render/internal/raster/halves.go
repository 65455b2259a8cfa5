package raster

import (
	"image"
	"runtime"
	"sync"
)

// worthSharing reports whether parts have enough pixels to be drawn by two processors, as a whole painted room has.
func worthSharing(parts []image.Rectangle) bool {
	const many = 1 << 20
	pixels := 0
	for _, part := range parts {
		pixels += part.Dx() * part.Dy()
	}
	return pixels >= many && runtime.GOMAXPROCS(0) > 1
}

// inHalves draws the upper and the lower half of area at the same time. Callers ask worthSharing themselves,
// since the closure that they pass here would make every small frame allocate.
func inHalves(area image.Rectangle, draw func(half image.Rectangle)) {
	upper, lower := area, area
	upper.Max.Y = (area.Min.Y + area.Max.Y) / 2
	lower.Min.Y = upper.Max.Y
	var other sync.WaitGroup
	other.Go(func() { draw(lower) })
	draw(upper)
	other.Wait()
}
