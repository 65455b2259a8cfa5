package tiled

import (
	"cmp"
	"encoding/base64"
	"errors"
	"image"
	"image/color"
	"slices"
	"strings"

	"tallow/core/diag"
	"tallow/core/internal/asset"
	"tallow/core/picture"
	"tallow/core/tiled/internal/tree"
)

type tileset struct {
	name string
	// sheet is nil in a collection of images.
	sheet          *image.NRGBA
	grid           picture.Grid
	columns, count int
	// described are the tiles that the file says something about.
	described map[int]*tile
	solid     choice
	offset    point
	// anchor is the part of a tile object's size that lies left of and above its position.
	anchor point
	// fitGrid draws tiles at the size of the map's cells; keepAspect does so without distorting them.
	fitGrid, keepAspect bool
	gallery             gallery
	// missing says why the tileset's file or its sheet could not be read, and missingTiles the same of
	// single images. As in Tiled, that matters only to a map that uses them.
	missing      error
	missingTiles map[int]error
	// warnings are those of a tileset with a file of its own.
	warnings diag.List
}

type tile struct {
	image  *image.NRGBA
	source image.Rectangle
	class  string
	solid  choice
	shapes []shape
	frames []tileFrame
}

type tileFrame struct{ id, milliseconds int }

// tile returns nil if the tileset has none with that id.
func (s *tileset) tile(id int) *tile {
	if t := s.described[id]; t != nil || id < 0 || id >= s.count {
		return t
	}
	return &tile{image: s.sheet, source: s.grid.Cell(id%s.columns, id/s.columns), solid: s.solid}
}

var tilesets asset.Cache[*tileset]

// openTileset reads the tileset that n either is or names.
func openTileset(read asset.Read, n *tree.Node) (*tileset, error) {
	if n.Attr("source") == "" {
		return decodeTileset(read, n)
	}
	name := asset.Resolve(n.File(), n.Attr("source"))
	set, err := tilesets.Load(read, name, func(read asset.Read, data []byte) (*tileset, error) {
		root, err := parse(name, data, "tileset")
		if err != nil {
			return nil, err
		}
		set, err := decodeTileset(read, root)
		if err == nil {
			set.warnings = root.Warnings()
		}
		return set, err
	})
	if _, unreadable := errors.AsType[*asset.UnreadableError](err); unreadable {
		return &tileset{missing: asset.NamedAt(n.File(), n.Line, "tileset", err)}, nil
	}
	return set, err
}

var anchors = map[string]point{
	"topleft": {0, 0}, "top": {0.5, 0}, "topright": {1, 0},
	"left": {0, 0.5}, "center": {0.5, 0.5}, "right": {1, 0.5},
	"bottom": {0.5, 1}, "bottomright": {1, 1},
}

func decodeTileset(read asset.Read, n *tree.Node) (*tileset, error) {
	s := &tileset{
		name: n.Attr("name"),
		grid: picture.Grid{
			Width: n.Int("tilewidth", 0), Height: n.Int("tileheight", 0),
			Margin: n.Int("margin", 0), Spacing: n.Int("spacing", 0),
		},
		described:    map[int]*tile{},
		missingTiles: map[int]error{},
		solid:        property(n, "solid"),
		offset:       pointAttr(n.Child("tileoffset"), "x", "y", 0),
		anchor:       point{0, 1},
		fitGrid:      n.Attr("tilerendersize") == "grid",
		keepAspect:   n.Attr("fillmode") == "preserve-aspect-fit",
	}
	if anchor, ok := anchors[n.Attr("objectalignment")]; ok {
		s.anchor = anchor
	}
	var err error
	if s.sheet, err = openImage(read, n.Child("image"), &s.gallery); isMissing(err) {
		return &tileset{missing: err}, nil
	} else if err != nil {
		return nil, err
	}
	if s.sheet != nil {
		// As in Tiled, the image decides, not the columns and tilecount saved with an older one.
		columns, rows, err := s.grid.Fit(s.sheet.Rect.Size())
		if err != nil {
			return nil, cmp.Or(n.Err(), error(n.Errorf("tileset %q: %v", s.name, err)))
		}
		s.columns, s.count = columns, columns*rows
	}
	for _, child := range n.All("tile") {
		if err := s.describe(read, child); err != nil {
			return nil, err
		}
	}
	return s, n.Err()
}

func (s *tileset) describe(read asset.Read, n *tree.Node) error {
	id := n.Int("id", 0)
	t := s.tile(id)
	img, err := openImage(read, n.Child("image"), &s.gallery)
	if isMissing(err) {
		s.missingTiles[id] = err
		return nil
	} else if err != nil {
		return err
	}
	if img != nil {
		x, y := n.Int("x", 0), n.Int("y", 0)
		part := image.Rect(x, y, x+cmp.Or(n.Int("width", 0), img.Rect.Dx()), y+cmp.Or(n.Int("height", 0), img.Rect.Dy()))
		if t = (&tile{image: img, source: part.Intersect(img.Rect), solid: s.solid}); t.source.Empty() {
			return n.Errorf("tile %d lies outside its %dx%d image", id, img.Rect.Dx(), img.Rect.Dy())
		}
	}
	if t == nil {
		return nil // Tiled keeps what it knew of tiles that a smaller image no longer has.
	}
	t.class = cmp.Or(class(n), t.class)
	t.solid = cmp.Or(property(n, "solid"), meansSolid(t.class), t.solid)
	for _, child := range n.Child("objectgroup").All("object") {
		// A point in the collision editor marks a spot; it has no body.
		o := object{node: child}
		if outline := o.outline(); property(child, "solid") != no && len(outline.points) > 1 {
			t.shapes = append(t.shapes, outline.mapped(o.placement()))
		}
	}
	for _, frame := range n.Child("animation").All("frame") {
		t.frames = append(t.frames, tileFrame{frame.Int("tileid", 0), max(frame.Int("duration", 0), 0)})
	}
	s.described[id] = t
	return nil
}

// A missingImage is the error for one that is absent, damaged or in a format that is not read.
type missingImage struct{ error }

func (m missingImage) Unwrap() error { return m.error }

func isMissing(err error) bool { return errors.As(err, new(missingImage)) }

// openImage returns nil if n is nil or names no image.
func openImage(read asset.Read, n *tree.Node, held *gallery) (*image.NRGBA, error) {
	var img *image.NRGBA
	var err error
	switch {
	case n.Attr("source") != "":
		img, err = picture.Open(read, asset.Resolve(n.File(), n.Attr("source")))
	case n.Child("data") != nil:
		var data []byte
		if data, err = decodeBase64(n.Child("data").Text); err != nil {
			return nil, n.Errorf("the embedded image: %v", err)
		}
		img, err = picture.Decode(n.File(), data)
	default:
		return nil, nil //nolint:nilnil // An image is optional wherever one may stand.
	}
	if err != nil {
		return nil, missingImage{asset.NamedAt(n.File(), n.Line, "image", err)}
	}
	if n.Attr("trans") != "" {
		img = withoutColor(img, colorAttr(n, "trans", color.NRGBA{}))
	}
	if err := held.add(img); err != nil {
		return nil, n.Errorf("%v", err)
	}
	return img, nil
}

func withoutColor(img *image.NRGBA, key color.NRGBA) *image.NRGBA {
	out := &image.NRGBA{Pix: slices.Clone(img.Pix), Stride: img.Stride, Rect: img.Rect}
	for pixel := range slices.Chunk(out.Pix, 4) {
		if pixel[0] == key.R && pixel[1] == key.G && pixel[2] == key.B {
			clear(pixel)
		}
	}
	return out
}

func decodeBase64(text string) ([]byte, error) {
	return base64.RawStdEncoding.DecodeString(strings.TrimRight(strings.Join(strings.Fields(text), ""), "="))
}
