package tiled

import (
	"cmp"
	"fmt"
	"image"
	"image/color"
	"slices"

	"tallow/core/diag"
	"tallow/core/internal/asset"
	"tallow/core/picture"
	"tallow/core/scene"
	"tallow/core/tiled/internal/tree"
)

// A loader holds what is needed only while one map is read.
type loader struct {
	*Map
	read asset.Read
	root *tree.Node
	cell image.Point
	// lazyLayers is how many more image layers may be left unread.
	lazyLayers int

	sets      tileRanges
	templates map[string]*template
	// needed is the error of the first missing file that the map uses.
	needed error
	// brushes has an entry for each global tile id in a tile layer, flips included. The first is empty.
	brushes  []*brush
	brushFor map[uint32]uint32
	flipped  map[flippedPart]*image.NRGBA
	// obstacles are the outlines of solid objects, in the map's pixels.
	obstacles []shape

	gallery                                      gallery
	cells, overlap, objects, points, layersFound int
	// reach is how far layers' offsets stick out on each side of the map.
	reach image.Rectangle
}

func parse(name string, data []byte, want string) (*tree.Node, error) {
	root, err := tree.Parse(name, data)
	switch {
	case err != nil:
		return nil, err
	case root.Tag == want:
		return root, nil
	case slices.Contains([]string{"map", "tileset", "template", "world"}, root.Tag):
		return nil, diag.At(name, 0, "the file is a Tiled %s, not a %s", root.Tag, want)
	}
	return nil, diag.At(name, 0, "the file is not a Tiled %s", want)
}

func decodeMap(read asset.Read, name string, data []byte, lazyLayers int) (*Map, error) {
	root, err := parse(name, data, "map")
	if err != nil {
		return nil, err
	}
	m, err := readHeader(root)
	if err != nil {
		return nil, cmp.Or(root.Err(), err)
	}
	l := &loader{
		Map: m, read: read, root: root, cell: image.Pt(m.TileWidth, m.TileHeight), lazyLayers: lazyLayers,
		templates: map[string]*template{}, flipped: map[flippedPart]*image.NRGBA{},
		brushes: []*brush{nil}, brushFor: map[uint32]uint32{},
	}
	if l.sets, err = l.openTilesets(root); err == nil {
		err = l.readLayers(root, style{visible: true, tint: scene.White, parallax: point{1, 1}, opacity: 1})
	}
	if err == nil && len(l.layers) == 0 && len(l.sets) > 0 {
		err = l.sets[0].set.missing // With nothing else to show, it is no leftover.
	}
	if err == nil {
		err = l.frame()
	}
	if err == nil {
		err = l.findSolids()
	}
	// A bad attribute reads as 0, so it is the cause of whatever went wrong after it.
	if err = cmp.Or(root.Err(), l.needed, err); err != nil {
		return nil, err
	}
	m.Warnings = append(m.Warnings, root.Warnings()...)
	for _, t := range l.templates {
		m.Warnings = append(m.Warnings, t.root.Warnings()...)
	}
	m.sortWarnings()
	return m, nil
}

func (m *Map) sortWarnings() {
	slices.SortFunc(m.Warnings, func(a, b *diag.Diagnostic) int {
		return cmp.Or(cmp.Compare(a.File, b.File), a.Line-b.Line, cmp.Compare(a.Message, b.Message))
	})
	m.Warnings = slices.CompactFunc(m.Warnings, func(a, b *diag.Diagnostic) bool { return *a == *b })
}

// passOver warns of a file that cannot be read, and that the map turns out not to show.
func (m *Map) passOver(err error) {
	if err != nil {
		d := *diag.From(err)[0]
		d.Warning, d.Code, d.Message = true, diag.CodeMissing, d.Message+"; the map shows nothing from it"
		m.Warnings = append(m.Warnings, &d)
	}
}

func readHeader(root *tree.Node) (*Map, error) {
	if orientation := cmp.Or(root.Attr("orientation"), "orthogonal"); orientation != "orthogonal" {
		return nil, root.Errorf("the map is %.40s; only orthogonal maps can be used", orientation).
			WithHint("in Tiled, make a new map whose orientation is Orthogonal")
	}
	m := &Map{
		Width: root.Int("width", 0), Height: root.Int("height", 0),
		TileWidth: root.Int("tilewidth", 0), TileHeight: root.Int("tileheight", 0),
		background:     colorAttr(root, "backgroundcolor", color.NRGBA{}),
		parallaxOrigin: pointAttr(root, "parallaxoriginx", "parallaxoriginy", 0),
	}
	if min(m.TileWidth, m.TileHeight) < 1 || max(m.TileWidth, m.TileHeight) > maxTileSide {
		return nil, root.Errorf("the map's tiles are %dx%d pixels; a side must be from 1 to %d", m.TileWidth, m.TileHeight, maxTileSide)
	}
	if root.Bool("infinite", false) {
		return m, nil
	}
	if m.Width < 1 || m.Height < 1 {
		return nil, root.Errorf("the map is %dx%d tiles; it needs a width and a height", m.Width, m.Height)
	}
	if err := checkArea("the map", image.Pt(m.Width, m.Height)); err != nil {
		return nil, root.Errorf("%v", err)
	}
	return m, nil
}

// frame settles the map's extent and moves its places there.
func (l *loader) frame() error {
	framed := image.Rect(0, 0, l.Width, l.Height)
	if l.root.Bool("infinite", false) {
		var extent image.Rectangle
		extent, framed = l.content()
		if err := checkArea("the map's content", extent.Size()); err != nil {
			return l.root.Errorf("%v", err).WithHint("erase any stray tiles far from the rest")
		}
		l.origin, l.Width, l.Height = extent.Min, extent.Dx(), extent.Dy()
	}
	for i := range l.Places {
		l.Places[i].X -= l.origin.X
		l.Places[i].Y -= l.origin.Y
	}
	l.framing = image.Rect(
		framed.Min.X*l.cell.X+l.reach.Min.X, framed.Min.Y*l.cell.Y+l.reach.Min.Y,
		framed.Max.X*l.cell.X+l.reach.Max.X, framed.Max.Y*l.cell.Y+l.reach.Max.Y)
	return nil
}

// content returns the tiles that an infinite map uses, and the blocks of 16 by which Tiled frames them.
func (l *loader) content() (extent, blocks image.Rectangle) {
	const block = 16
	var painted image.Rectangle
	for _, layer := range l.layers {
		switch content := layer.content.(type) {
		case *tileLayer:
			if !content.area.Empty() {
				used := cellsTouching(content.area, image.Pt(block, block))
				blocks = blocks.Union(image.Rectangle{Min: used.Min.Mul(block), Max: used.Max.Mul(block)})
				extent = extent.Union(content.area.Add(layer.offset.over(pointAt(l.cell)).round()))
			}
		case *imageLayer:
			painted = painted.Union(cellsTouching(content.box.Add(layer.offset.round()), l.cell))
		}
	}
	if extent.Empty() {
		return cmp.Or(painted, image.Rect(0, 0, max(l.Width, 1), max(l.Height, 1))), image.Rect(0, 0, 1, 1)
	}
	for _, place := range l.Places {
		if image.Pt(place.X, place.Y).In(blocks) {
			extent = extent.Union(image.Rect(place.X, place.Y, place.X+1, place.Y+1))
		}
	}
	return extent, blocks
}

// tileRanges are the tilesets of a map or a template, by rising first id.
type tileRanges []tileRange

type tileRange struct {
	first int
	set   *tileset
}

func (l *loader) openTilesets(owner *tree.Node) (tileRanges, error) {
	var ranges tileRanges
	for _, n := range owner.All("tileset") {
		set, err := openTileset(l.read, n)
		if err != nil {
			return nil, err
		}
		for img := range set.gallery.images {
			if err := l.gallery.add(img); err != nil {
				return nil, n.Errorf("%v", err)
			}
		}
		l.Warnings = append(l.Warnings, set.warnings...)
		l.passOver(set.missing)
		for _, err := range set.missingTiles {
			l.passOver(err)
		}
		ranges = append(ranges, tileRange{n.Int("firstgid", 1), set})
	}
	slices.SortStableFunc(ranges, func(a, b tileRange) int { return a.first - b.first })
	return ranges, nil
}

// The top three bits of a global id are its flips. The fourth means something on hexagonal maps only.
const (
	idMask    = 1<<28 - 1
	flipShift = 29
)

func (l *loader) find(r tileRanges, gid uint32) (tileUse, error) {
	id := int(gid & idMask)
	after, _ := slices.BinarySearchFunc(r, id+1, func(t tileRange, id int) int { return t.first - id })
	if after == 0 {
		return tileUse{}, fmt.Errorf("tile %d is in no tileset", id)
	}
	set, local := r[after-1].set, id-r[after-1].first
	if missing := cmp.Or(set.missing, set.missingTiles[local]); missing != nil {
		l.needed = missing
		return tileUse{}, missing
	}
	t := set.tile(local)
	if t == nil {
		return tileUse{}, fmt.Errorf("tileset %q has no tile %d", set.name, local)
	}
	return tileUse{t, set, picture.Flip(gid >> flipShift)}, nil
}
