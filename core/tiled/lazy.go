package tiled

import (
	"image"
	"slices"

	"tallow/core/internal/asset"
	"tallow/core/tiled/internal/tree"
)

var lazyMaps asset.Cache[*Map]

// LoadLazily is Load, but does not read the files of image layers, which may be a room's whole painting.
// It asks find for each, which fails if there is no such file. If the layer is shown, find gives a function
// that is called whenever it is drawn, and that may give nil. Load's way is kept for a layer that repeats or has a
// transparent colour, for all after the eighth, and for an infinite map, whose size may be that of its images.
func LoadLazily(read func(name string) ([]byte, error), name string,
	find func(name string, shown bool) (func() *image.NRGBA, error),
) (*Map, error) {
	shared, err := lazyMaps.Load(read, name, func(read asset.Read, data []byte) (*Map, error) {
		return decodeMap(read, name, data, maxLazyLayers)
	})
	if err != nil {
		return nil, err
	}
	m := *shared
	m.layers, m.Warnings = slices.Clone(m.layers), slices.Clone(m.Warnings)
	for i, l := range m.layers {
		unread, isLazy := l.content.(lazyImage)
		if !isLazy {
			continue
		}
		if unread.pixels, err = find(unread.name, l.visible); err != nil {
			err = asset.NamedAt(name, unread.line, "image", &asset.UnreadableError{Name: unread.name, Cause: err})
			if l.visible {
				return nil, err
			}
			m.passOver(err)
		}
		m.layers[i] = &layer{l.style, unread}
	}
	m.sortWarnings()
	return &m, nil
}

// A lazyImage is an image layer that is drawn once, as its file has it.
type lazyImage struct {
	name   string
	line   int
	pixels func() *image.NRGBA
}

// leaveUnread reports whether it has made a lazyImage of an image layer.
func (l *loader) leaveUnread(n *tree.Node, into *layer) bool {
	file := n.Child("image")
	if l.lazyLayers == 0 || file.Attr("source") == "" || file.Attr("trans") != "" ||
		n.Bool("repeatx", false) || n.Bool("repeaty", false) || l.root.Bool("infinite", false) {
		return false
	}
	if into.visible {
		l.lazyLayers--
	}
	into.content = lazyImage{name: asset.Resolve(file.File(), file.Attr("source")), line: file.Line}
	return true
}

func (l lazyImage) draw(p pen) {
	if img := l.pixels(); img != nil {
		p.stamp(&stamp{cels: []cel{{image: img, source: img.Rect}}, box: img.Rect}, image.Point{})
	}
}
