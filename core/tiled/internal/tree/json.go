package tree

import (
	"cmp"
	"encoding/json"
	"fmt"
	"strings"

	"tallow/core/internal/asset"
)

type jsonParser struct {
	file    *file
	text    string
	decoder *json.Decoder
	// line is that of the offset counted.
	line, counted int
	scalars       int
}

func parseJSON(f *file, text string) (*Node, error) {
	if err := json.Unmarshal([]byte(text), &struct{}{}); err != nil {
		return nil, asset.JSONError(f.name, text, err)
	}
	p := &jsonParser{file: f, text: text, decoder: json.NewDecoder(strings.NewReader(text)), line: 1}
	p.decoder.UseNumber()
	var holder Node
	if err := p.value(&holder, "", 0); err != nil {
		return nil, err
	}
	root := holder.Children[0]
	reshape(root, "")
	return root, nil
}

// value adds the next value to parent: an object as a child, an array as a child with one
// child for each item, anything else as an attribute. The text is known to be valid.
func (p *jsonParser) value(parent *Node, key string, depth int) error {
	if key == "data" {
		return p.tiles(parent)
	}
	token, err := p.decoder.Token()
	if err != nil || token == nil {
		return err
	}
	open, nested := token.(json.Delim)
	if !nested {
		parent.attrs = append(parent.attrs, attr{key, fmt.Sprint(token)})
		return p.count(depth)
	}
	offset := int(p.decoder.InputOffset())
	p.line, p.counted = p.line+strings.Count(p.text[p.counted:offset], "\n"), offset
	n, err := p.file.node(key, p.line, depth)
	if err != nil {
		return err
	}
	parent.Children = append(parent.Children, n)
	for p.decoder.More() {
		key = item
		if open == '{' {
			if token, err = p.decoder.Token(); err != nil {
				return err
			}
			key = fmt.Sprint(token)
		}
		if err := p.value(n, key, depth+1); err != nil {
			return err
		}
	}
	_, err = p.decoder.Token()
	return err
}

// item is the tag of an array's items until reshape names them.
const item = "[]"

// count charges one element for every few scalars, which would be attributes in XML.
func (p *jsonParser) count(depth int) error {
	if p.scalars++; p.scalars%8 != 0 {
		return nil
	}
	_, err := p.file.node("", p.line, depth)
	return err
}

// tiles keeps a list of numbers as text, which is CSV already.
func (p *jsonParser) tiles(parent *Node) error {
	var raw json.RawMessage
	if err := p.decoder.Decode(&raw); err != nil {
		return err
	}
	if raw[0] == '"' {
		return json.Unmarshal(raw, &parent.Text)
	}
	parent.Text = strings.Trim(string(raw), "[]")
	return nil
}

// inlineLists are the JSON arrays whose items stand directly in their owner in XML.
var inlineLists = map[string]string{
	"layers": "layer", "tilesets": "tileset", "tiles": "tile", "objects": "object", "chunks": "chunk",
}

// reshape turns n, read from JSON, into the element that the XML format has in its place.
func reshape(n *Node, tag string) {
	n.Tag = tag
	switch kind := n.Attr("type"); {
	case tag == "":
		n.Tag = cmp.Or(kind, untypedRoot(n))
	case tag == "layer" && kind != "tilelayer":
		n.Tag = kind
	}
	children := n.Children
	n.Children = nil
	for _, child := range children {
		if itemTag, inline := inlineLists[child.Tag]; inline {
			n.Children = append(n.Children, reshapeItems(child, itemTag)...)
			continue
		}
		switch child.Tag {
		case "properties":
			reshapeProperties(child)
		case "animation":
			child.Children = reshapeItems(child, "frame")
		case "polygon", "polyline":
			reshapePoints(child)
		case "tileproperties": // before Tiled 1.2: by tile id
			n.Children = append(n.Children, propertyTiles(child)...)
		default:
			reshape(child, child.Tag)
		}
		n.Children = append(n.Children, child)
	}
	if source := n.Attr("image"); source != "" {
		n.add("image", attr{"source", source}, attr{"trans", n.Attr("transparentcolor")})
	}
	if n.Bool("ellipse", false) {
		n.add("ellipse")
	}
	if n.Tag == "layer" {
		chunks := n.All("chunk")
		data := n.add("data", attr{"encoding", n.Attr("encoding")}, attr{"compression", n.Attr("compression")})
		data.Text, data.Children = n.Text, chunks
	}
}

// untypedRoot tells the kind of a file written before Tiled 1.0.
func untypedRoot(n *Node) string {
	switch {
	case n.Child("layers") != nil:
		return "map"
	case n.Attr("tilewidth") != "":
		return "tileset"
	}
	return ""
}

func (n *Node) add(tag string, attrs ...attr) *Node {
	child := &Node{Tag: tag, Line: n.Line, attrs: attrs, file: n.file}
	n.Children = append(n.Children, child)
	return child
}

// reshapeItems also takes an object keyed by id, as tiles were before Tiled 1.2.
func reshapeItems(list *Node, tag string) []*Node {
	for _, n := range list.Children {
		if n.Tag != item {
			n.attrs = append(n.attrs, attr{"id", n.Tag})
		}
		reshape(n, tag)
	}
	return list.Children
}

// reshapeProperties also takes a plain object, as properties were before Tiled 1.2.
func reshapeProperties(list *Node) {
	for _, n := range list.Children {
		n.Tag = "property"
	}
	for _, a := range list.attrs {
		list.add("property", attr{"name", a.name}, attr{"value", a.value})
	}
}

func propertyTiles(byID *Node) []*Node {
	var tiles Node
	tiles.file, tiles.Line = byID.file, byID.Line
	for _, properties := range byID.Children {
		tiles.add("tile", attr{"id", properties.Tag}).Children = []*Node{properties}
		properties.Tag = "properties"
		reshapeProperties(properties)
	}
	return tiles.Children
}

func reshapePoints(list *Node) {
	points := make([]string, len(list.Children))
	for i, point := range list.Children {
		points[i] = point.Attr("x") + "," + point.Attr("y")
	}
	list.attrs, list.Children = []attr{{"points", strings.Join(points, " ")}}, nil
}
