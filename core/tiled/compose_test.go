package tiled_test

import (
	"image"
	"testing"

	"tallow/core/scene"
	"tallow/core/tiled"
)

// compose is the plainest renderer of a display list.
func compose(list scene.List, size image.Point) *image.RGBA {
	out := image.NewRGBA(image.Rectangle{Max: size})
	for _, op := range list {
		box := image.Rect(int(op.X), int(op.Y), int(op.X+op.W), int(op.Y+op.H))
		shown := box.Intersect(out.Rect)
		for y := shown.Min.Y; y < shown.Max.Y; y++ {
			for x := shown.Min.X; x < shown.Max.X; x++ {
				c := scene.White
				if op.Kind == scene.KindImage {
					c = op.Image.NRGBAAt(
						op.Source.Min.X+(x-box.Min.X)*op.Source.Dx()/box.Dx(),
						op.Source.Min.Y+(y-box.Min.Y)*op.Source.Dy()/box.Dy())
				}
				alpha := int(c.A) * int(op.Color.A) / 255
				source := [4]int{int(c.R) * int(op.Color.R) / 255, int(c.G) * int(op.Color.G) / 255, int(c.B) * int(op.Color.B) / 255, 255}
				pixel := out.Pix[out.PixOffset(x, y):]
				for i, v := range source {
					pixel[i] = uint8((v*alpha + int(pixel[i])*(255-alpha) + 127) / 255)
				}
			}
		}
	}
	return out
}

func shot(t *testing.T, m *tiled.Map) *image.RGBA {
	t.Helper()
	frame, err := m.Frame()
	if err != nil {
		t.Fatal(err)
	}
	return compose(frame.Ground, image.Pt(frame.Width, frame.Height))
}
