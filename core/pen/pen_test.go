package pen

import (
	"image"
	"math"
	"testing"

	"tallow/core/scene"
)

// squares measures text as if every byte were an em square.
type squares struct{}

func (squares) Measure(_ []*scene.Font, text scene.Text) (w, h float32) {
	w = float32(len(text.String)) * text.Size
	if text.Wrap > 0 && w > text.Wrap {
		return text.Wrap, text.Size * float32(math.Ceil(float64(w/text.Wrap)))
	}
	return w, text.Size
}

func TestUnitsKeepProportions(t *testing.T) {
	for world, want := range map[image.Point]image.Point{{240, 160}: {240, 180}, {480, 320}: {480, 360}, {480, 160}: {480, 180}, {120, 160}: {120, 170}} {
		var p Pen
		p.Begin(world)
		if p.Frame() != want || p.Units(float32(want.X)) < 240 || p.Units(float32(want.Y)) < 180 {
			t.Errorf("a world of %v has a frame of %v, want %v", world, p.Frame(), want)
		}
	}
}

func TestTextIsAlignedAndShrunkToFit(t *testing.T) {
	for _, c := range []struct {
		text  string
		align scene.Align
		box   Box
		x, y  float32
	}{
		{"ab", scene.AlignStart, Box{100, 0, 50, 0}, 100, 0},
		{"ab", scene.AlignCenter, Box{100, 0, 0, 0}, 90, 0},
		{"ab", scene.AlignEnd, Box{100, 0, 50, 30}, 130, 10},
		{"س", scene.AlignStart, Box{100, 0, 50, 0}, 130, 0},
	} {
		p := Pen{Measurer: squares{}}
		p.Begin(image.Pt(480, 320))
		p.Text(c.text, Style{Size: 10, Align: c.align}, c.box)
		if op := p.Overlay[0]; op.X != 2*c.x || op.Y != 2*c.y || op.Text.Size != 20 {
			t.Errorf("%+v is drawn at %v,%v in size %v", c, op.X, op.Y, op.Text.Size)
		}
		if _, h := p.Measure("a long line of words", Style{Size: 10}, Box{W: 50, H: 12}); h > 12 {
			t.Errorf("text is %v high in a box of 12", h)
		}
	}
}

func TestFocusMovesByRowsAndColumnsAndWrapsRound(t *testing.T) {
	var a Areas
	for _, b := range []area{{"q", Box{0, 0, 10, 10}}, {"w", Box{10, 0, 10, 10}}, {"e", Box{20, 0, 10, 10}}, {"a", Box{4, 10, 10, 10}}, {"s", Box{14, 10, 10, 10}}} {
		a.Area(b.id, b.Box)
	}
	for i, step := range []struct {
		dx, dy float32
		want   string
	}{{0, 1, "q"}, {1, 0, "w"}, {0, 1, "s"}, {1, 0, "a"}, {0, 1, "q"}, {-1, 0, "e"}} {
		if a.MoveFocus(step.dx, step.dy); a.Focus != step.want {
			t.Fatalf("step %d went to %q, want %q", i, a.Focus, step.want)
		}
	}
	a.Area("cover", Box{0, 0, 15, 15})
	if over, beside := a.AreaAt(12, 2), a.AreaAt(16, 2); over != "cover" || beside != "w" {
		t.Errorf("found %q and %q", over, beside)
	}
}
