package picture

import (
	"errors"
	"fmt"
)

// Limits on one picture. They are checked before any pixel is decoded.
const (
	// MaxSide is the largest width or height.
	MaxSide = 16384
	// MaxPixels is the largest area, counting every frame of an animation.
	MaxPixels = 32 << 20
	// MaxFrames is the most frames in a GIF, a sheet or a sprite's animations together.
	MaxFrames = 1 << 16
)

func checkSize(width, height int) error {
	switch {
	case width <= 0 || height <= 0:
		return errors.New("the picture is empty")
	case width > MaxSide || height > MaxSide || width*height > MaxPixels:
		return fmt.Errorf("the picture is %dx%d pixels; the limits are %d a side and %d in all", width, height, MaxSide, MaxPixels)
	}
	return nil
}
