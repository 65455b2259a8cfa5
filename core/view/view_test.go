package view

import (
	"image"
	"image/color"
	"slices"
	"strings"
	"testing"

	"tallow/core/grid"
	"tallow/core/scene"
	"tallow/core/world"
)

// tall is 16 by 32 and solid but for its four middle columns.
var tall = func() scene.Sprite {
	img := image.NewNRGBA(image.Rect(0, 0, 16, 32))
	for i := range 16 * 32 {
		if x := i % 16; x < 6 || x >= 10 {
			img.SetNRGBA(x, i/16, color.NRGBA{A: 255})
		}
	}
	return scene.Sprite{"": {{Image: img, Source: img.Rect, Ticks: 1}}}
}()

func sprites(string) scene.Sprite { return tall }

// staged makes a world from a map: @ is the hero, a an actor and t a thing.
func staged(t *testing.T, rows string, fog world.Fog) *world.World {
	t.Helper()
	floor, err := grid.Parse(rows)
	if err != nil {
		t.Fatal(err)
	}
	stage := &world.Stage{TileSize: 16, View: grid.Point{X: 15, Y: 10}}
	stage.AddRoom(&world.Room{ID: "room", Floor: floor, Clear: floor.Clone(), Fog: world.Derived[world.Fog]{Constant: fog}})
	for y, row := range grid.Rows(rows) {
		for x, mark := range row {
			b := &world.Body{
				ID: string(mark), Kind: "thing", Shown: world.Derived[bool]{Constant: true},
				Home: world.Spot{Room: "room", Tile: grid.Point{X: x, Y: y}},
			}
			if mark == '@' {
				b.ID, stage.Start, b.Home = world.HeroID, b.Home, world.Spot{}
			}
			if mark == '@' || mark == 'a' {
				b.Kind, b.Walker = "actor", &world.Walker{StepTicks: 12}
			}
			if mark != '.' && mark != '#' {
				stage.AddBody(b)
			}
		}
	}
	return world.New(stage, 1)
}

// walk sends the hero to a tile, and calls each after every tick of the way and a little longer.
func walk(v *View, w *world.World, x, y int, each func()) {
	w.Send(world.Errand{Goal: grid.Point{X: x, Y: y}, Reach: world.Onto})
	for after := 0; after < 20; {
		w.Roam()
		v.Tick(w, sprites)
		if each(); !w.Walking() {
			after++
		}
	}
}

func ids(v *View) (found []string) {
	for _, f := range v.Figures() {
		found = append(found, f.Body.ID)
	}
	return found
}

func TestCameraCentresASmallRoomAndScrollsALargeOneSmoothly(t *testing.T) {
	var v View
	v.Update(staged(t, "@..", world.Fog{}), sprites)
	if got := v.TileAt(image.Pt(120, 80)); got != (grid.Point{X: 1}) {
		t.Errorf("the middle of the screen is tile %v", got)
	}
	w, last := staged(t, "@"+strings.Repeat(".", 39), world.Fog{}), 0
	walk(&v, w, 39, 0, func() {
		if step := v.Window().Min.X - last; step < 0 || step > 2 {
			t.Fatalf("the camera jumped by %d", step)
		}
		last = v.Window().Min.X
	})
	if right := v.Window().Max.X; right != 40*16 {
		t.Errorf("the window ends at %d", right)
	}
	w.Begin(&world.Cue{Kind: world.CuePan, Steps: []grid.Point{{}}, Ticks: 10, Elapsed: 5})
	if v.Update(w, sprites); v.Window().Min.X != last/2 {
		t.Errorf("half way through a pan from %d to 0 the window is at %d", last, v.Window().Min.X)
	}
}

func TestFiguresAreOrderedByDepthAndPickedByTheirPixels(t *testing.T) {
	var v View
	v.Update(staged(t, "...\n@a.\n.t.", world.Fog{}), sprites)
	if got := ids(&v); !slices.Equal(got, []string{"a", "hero", "t"}) {
		t.Errorf("drawn in the order %v", got)
	}
	for p, want := range map[image.Point]string{{17, 20}: "t", {17, 4}: "a", {24, 4}: "a", {4, 20}: "", {40, 40}: ""} {
		got := ""
		if b := v.At(p.Sub(v.Window().Min)); b != nil {
			got = b.ID
		}
		if got != want {
			t.Errorf("at %v is %q, want %q", p, got, want)
		}
	}
}

func TestAnActorMakesWayAndGoesBack(t *testing.T) {
	for rows, wantAside := range map[string]image.Point{
		"#.###\n@.a..\n##.##": {0, 13},
		"#####\n@.a..\n#####": {-13, 0},
	} {
		var v View
		w := staged(t, rows, world.Fog{})
		place := func() image.Point { f, _ := v.FigureOf(w.Stage.Body("a")); return f.Tile.Min }
		v.Update(w, sprites)
		home := place()
		if walk(&v, w, 2, 1, func() {}); place().Sub(home) != wantAside {
			t.Errorf("with the hero on its tile it is %v away, want %v", place().Sub(home), wantAside)
		}
		if walk(&v, w, 4, 1, func() {}); place() != home {
			t.Errorf("it stayed %v away", place().Sub(home))
		}
	}
}

// darkness returns how much of a tile's middle the fog hides, out of 255.
func darkness(v *View, x int) int {
	frame := scene.Frame{Width: 240, Height: 160}
	v.Draw(&frame, nil)
	p, light := image.Pt(x*16+8, 8).Sub(v.Window().Min), 255
	for _, op := range frame.World {
		inside := p.In(image.Rect(int(op.X), int(op.Y), int(op.X+op.W), int(op.Y+op.H)))
		if inside && (op.Kind == scene.KindFill || op.Kind == scene.KindShade && op.Corners[0] > 127) {
			light = light * (255 - int(op.Color.A)) / 255
		}
	}
	return 255 - light
}

func TestFogHasThreeBandsThatFollowTheHero(t *testing.T) {
	var v View
	w := staged(t, "@a.....t......", world.Fog{On: true, Clear: 2, Dim: 4, Remember: true})
	bands := func() []int { return []int{darkness(&v, 1), darkness(&v, 2), darkness(&v, 4), darkness(&v, 12)} }
	if v.Update(w, sprites); !slices.Equal(bands(), []int{0, 128, 255, 255}) || slices.Contains(ids(&v), "t") {
		t.Errorf("at the start the fog is %v over %v", bands(), ids(&v))
	}
	walk(&v, w, 13, 0, func() {})
	if !slices.Equal(bands(), []int{188, 188, 188, 0}) || !slices.Equal(ids(&v), []string{"t", "hero"}) {
		t.Errorf("at the end the fog is %v over %v", bands(), ids(&v))
	}
	if usable, _ := v.Usable(); len(usable) > 0 {
		t.Error("a thing that is only remembered can be pointed at")
	}
}

func TestFogFollowsAWalkInAHandler(t *testing.T) {
	var v View
	w := staged(t, "@.......", world.Fog{On: true, Clear: 2, Dim: 3})
	w.Begin(&world.Cue{Kind: world.CueWalk, Who: w.Stage.Hero(), Steps: []grid.Point{{X: 1}, {X: 2}, {X: 3}, {X: 4}, {X: 5}}})
	for range 60 {
		w.Show.Advance()
		v.Tick(w, sprites)
	}
	if darkness(&v, 0) != 255 || darkness(&v, 5) != 0 {
		t.Error("the light stayed where the walk began")
	}
}

func TestASteadyFrameAllocatesNothing(t *testing.T) {
	var v View
	w := staged(t, "@.a.t"+strings.Repeat(".", 90), world.Fog{On: true, Clear: 3, Dim: 5, Walls: true, Remember: true})
	walk(&v, w, 3, 0, func() {})
	w.Begin(&world.Cue{Kind: world.CuePan, Steps: []grid.Point{{X: 90}}, Ticks: 300})
	frame := scene.Frame{Width: 240, Height: 180}
	if allocations := testing.AllocsPerRun(300, func() {
		w.Show.Advance()
		v.Tick(w, sprites)
		frame.Reset()
		v.Draw(&frame, nil)
	}); allocations > 0 {
		t.Errorf("%v allocations a frame", allocations)
	}
}
