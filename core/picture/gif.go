package picture

import (
	"bytes"
	"image"
	"image/draw"
	"image/gif"
	"slices"

	"tallow/core/diag"
	"tallow/core/scene"
)

func isGIF(data []byte) bool { return bytes.HasPrefix(data, []byte("GIF8")) }

// decodeGIF returns whole pictures: in the file, a frame holds only what changed.
func decodeGIF(name string, data []byte) (scene.Animation, error) {
	config, err := gif.DecodeConfig(bytes.NewReader(data))
	if err != nil {
		return nil, damaged(name, "GIF", err)
	}
	if err := checkSize(config.Width, config.Height); err != nil {
		return nil, diag.At(name, 0, "%v", err)
	}
	if n := countGIFFrames(data); n > MaxFrames || n*config.Width*config.Height > MaxPixels {
		return nil, diag.At(name, 0, "the GIF has %d frames of %dx%d pixels; the limits are %d frames and %d pixels in all",
			n, config.Width, config.Height, MaxFrames, MaxPixels)
	}
	file, err := gif.DecodeAll(bytes.NewReader(data))
	if err != nil {
		return nil, damaged(name, "GIF", err)
	}
	var frames scene.Animation
	var clock frameClock
	canvas := image.NewNRGBA(image.Rect(0, 0, config.Width, config.Height))
	for i, patch := range file.Image {
		shown := &image.NRGBA{Pix: slices.Clone(canvas.Pix), Stride: canvas.Stride, Rect: canvas.Rect}
		paint(shown, patch)
		milliseconds := 10 * file.Delay[i]
		if milliseconds <= 10 {
			milliseconds = defaultMilliseconds // as browsers play it
		}
		frames = append(frames, scene.Cel{Image: shown, Source: shown.Rect, Ticks: clock.ticks(milliseconds)})
		if file.Disposal[i] != gif.DisposalPrevious {
			copy(canvas.Pix, shown.Pix)
		}
		if file.Disposal[i] == gif.DisposalBackground {
			draw.Draw(canvas, patch.Rect, image.Transparent, image.Point{}, draw.Src)
		}
	}
	return frames, nil
}

// countGIFFrames steps over the blocks without unpacking them. The header is known to be whole.
func countGIFFrames(data []byte) int {
	const header, descriptor = 13, 10
	colorTable := func(flags byte) int { return int(flags>>7) * 3 << (flags&7 + 1) }
	frames := 0
	for at := header + colorTable(data[10]); at < len(data); at++ {
		switch {
		case data[at] == '!':
			at += 2
		case data[at] == ',' && at+descriptor <= len(data):
			frames++
			at += descriptor + colorTable(data[at+descriptor-1]) + 1
		default:
			return frames
		}
		for at < len(data) && data[at] != 0 {
			at += 1 + int(data[at])
		}
	}
	return frames
}
