package terrain_test

import (
	"image"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"tallow/core/scene"
	"tallow/core/terrain"
)

const size = 16

// names tells which animation an image was made for.
var names = map[*image.NRGBA]string{}

func sprite(base, others string) scene.Sprite {
	s := scene.Sprite{}
	for _, name := range append(strings.Fields(others), "") {
		img := image.NewNRGBA(image.Rect(0, 0, size, size))
		s[name] = scene.Animation{{Image: img, Source: img.Rect, Ticks: 1}}
		if names[img] = name; name == "" {
			names[img] = base
		}
	}
	return s
}

const (
	legend = " .#~W,ov"
	edges  = "edge_up edge_left edge_right outer_up_left inner_up_left inner_up_right "
)

var (
	water = sprite("water", edges+"edge_down inner_down_right")
	tiles = []terrain.Tile{
		{Solid: true, Opaque: true},
		{Sprite: sprite("floor", "")},
		{Sprite: sprite("top", edges+"front upper lower end_left end_right join_left join_right"), Solid: true, Opaque: true},
		{Sprite: water, Solid: true},
		{Sprite: water},
		{Sprite: sprite("grass", "fringe_up fringe_left fringe_up_left")},
		{Sprite: sprite("block", ""), Solid: true, Opaque: true},
		{Sprite: sprite("varied", "variant variant_2 rare")},
	}
)

// parse reads rows parted by "/".
func parse(text string, tileSize int) *terrain.Map {
	rows := strings.Split(text, "/")
	var cells []uint16
	for _, c := range strings.Join(rows, "") {
		cells = append(cells, uint16(strings.IndexRune(legend, c)))
	}
	return terrain.New(len(rows[0]), len(rows), tileSize, cells, tiles)
}

func drawnAt(m *terrain.Map, x, y int) string {
	var list scene.List
	m.Below(&list, image.Rect(x*size, y*size, (x+1)*size, (y+1)*size), 0)
	var drawn []string
	for _, op := range list {
		if op.Kind == scene.KindImage {
			drawn = append(drawn, names[op.Image])
		}
	}
	return strings.Join(drawn, " ")
}

func TestCellsChooseFromTheirNeighbours(t *testing.T) {
	const room, thick = "####/#..#/#..#/####", "####/####/#..#"
	for _, c := range []struct {
		name, rows string
		x, y       int
		want       string
	}{
		{"north wall", room, 1, 0, "front"},
		{"west wall", room, 0, 1, "top edge_right"},
		{"south wall", room, 1, 3, "top edge_up"},
		{"north-west corner", room, 0, 0, "top edge_right join_right"},
		{"south-east corner", room, 3, 3, "top inner_up_left"},
		{"top of a thick wall", thick, 1, 0, "upper"},
		{"foot of a thick wall", thick, 1, 1, "lower"},
		{"beside a tall face", thick, 0, 1, "top edge_right"},
		{"end of a thin wall", ".#./.#./...", 1, 1, "front end_left end_right"},
		{"wall over nothing", "#/ ", 0, 0, "top"},
		{"wall with one picture", "o/.", 0, 0, "block"},
		{"thick wall of two kinds", "oo/##/..", 0, 1, "front"},
		{"corner of a pond", "../.~", 1, 1, "water edge_left edge_up outer_up_left"},
		{"bay of a pond", "~~/~.", 0, 0, "water inner_down_right"},
		{"tiles that share a sprite", "~W", 0, 0, "water"},
		{"path in grass", ",,/,.", 1, 1, "floor fringe_up fringe_left fringe_up_left"},
		{"grass in grass", ",,/,,", 1, 1, "grass"},
		{"nothing", ", ", 1, 0, ""},
	} {
		if got := drawnAt(parse(c.rows, size), c.x, c.y); got != c.want {
			t.Errorf("%s: drew %q, want %q", c.name, got, c.want)
		}
	}
}

func TestDoorway(t *testing.T) {
	for rows, want := range map[string]string{
		".#./.../.#.": "side_right",
		" #./ ../ #.": "side_left",
		".../#.#/...": "",
		"###/###/...": "high",
		"   /###/...": "",
	} {
		if got := parse(rows, size).Doorway(1, 1); got != want {
			t.Errorf("%s: got %q, want %q", rows, got, want)
		}
	}
}

func TestVariationsAreSpread(t *testing.T) {
	const side = 40
	m := terrain.New(side, side, size, slices.Repeat([]uint16{7}, side*side), tiles)
	count := map[string]int{}
	for i := range side * side {
		count[drawnAt(m, i%side, i/side)]++
	}
	for name, want := range map[string]int{"varied": 485, "variant": 485, "variant_2": 485, "rare": 145} {
		if got := count[name]; got < want*3/4 || got > want*5/4 {
			t.Errorf("%s shows %d times, want about %d", name, got, want)
		}
	}
}

func TestCelsAreStretchedAndPlacedInTheView(t *testing.T) {
	var list scene.List
	parse("..", 32).Below(&list, image.Rect(40, -5, 500, 500), 0)
	if len(list) != 1 || [4]float32{list[0].X, list[0].Y, list[0].W, list[0].H} != [4]float32{-8, 5, 32, 32} {
		t.Errorf("got %+v", list)
	}
}

func TestMissingAndUnknownCellsAreEmpty(t *testing.T) {
	var list scene.List
	terrain.New(2, 2, size, []uint16{1, 999}, tiles).Below(&list, image.Rect(0, 0, 99, 99), 0)
	if len(list) != 1 {
		t.Errorf("drew %d cells, want 1", len(list))
	}
}

func randomMap(side int) (*terrain.Map, []uint16) {
	random := rand.New(rand.NewPCG(1, 1))
	cells := make([]uint16, side*side)
	for i := range cells {
		cells[i] = uint16(random.IntN(len(tiles)))
	}
	return terrain.New(side, side, size, cells, tiles), cells
}

func TestShadowsFallOnceOnGroundBesideWalls(t *testing.T) {
	const side = 30
	m, cells := randomMap(side)
	var list scene.List
	m.Above(&list, image.Rect(0, 0, side*size, side*size), 0)
	shaded := map[image.Point]int{}
	for _, op := range list {
		for i := range int(op.W * op.H) {
			p := image.Pt(int(op.X)+i%int(op.W), int(op.Y)+i/int(op.W))
			if shaded[p]++; shaded[p] > 1 {
				t.Fatalf("%v is shaded twice", p)
			}
		}
	}
	isWall := func(i int) bool { return tiles[cells[i]].Opaque && tiles[cells[i]].Sprite != nil }
	for i := side; i < len(cells); i++ {
		x, y, ground := i%side*size, i/side*size, !tiles[cells[i]].Opaque
		if got := shaded[image.Pt(x+size/2, y)] > 0; got != (ground && isWall(i-side)) {
			t.Errorf("cell %d: shaded from the north is %v", i, got)
		}
		if got := shaded[image.Pt(x, y+size/2)] > 0; got != (ground && x > 0 && isWall(i-1)) {
			t.Errorf("cell %d: shaded from the west is %v", i, got)
		}
	}
}

func drawScreen(m *terrain.Map, list *scene.List) {
	view := image.Rect(0, 0, 15*size, 10*size).Add(image.Pt(8003, 8003))
	*list = (*list)[:0]
	m.Below(list, view, 0)
	m.Above(list, view, 0)
}

func TestAHugeMapDrawsOnlyItsViewWithoutAllocating(t *testing.T) {
	m, _ := randomMap(1024)
	var list scene.List
	if allocations := testing.AllocsPerRun(5, func() { drawScreen(m, &list) }); allocations != 0 {
		t.Errorf("%v allocations", allocations)
	}
	if len(list) < 150 || len(list) > 1000 {
		t.Errorf("%d ops for one screen", len(list))
	}
}

func BenchmarkScreenOfAHugeMap(b *testing.B) {
	m, _ := randomMap(1024)
	var list scene.List
	for b.Loop() {
		drawScreen(m, &list)
	}
}
