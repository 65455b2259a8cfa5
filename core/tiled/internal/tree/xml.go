package tree

import (
	"encoding/xml"
	"errors"
	"io"
	"strings"

	"tallow/core/diag"
)

func parseXML(f *file, text string) (*Node, error) {
	decoder := xml.NewDecoder(strings.NewReader(text))
	// The text is UTF-8 by now, whatever its declaration says.
	decoder.CharsetReader = func(_ string, input io.Reader) (io.Reader, error) { return input, nil }
	var open []*Node
	var content []byte
	for {
		line, _ := decoder.InputPos()
		token, err := decoder.Token()
		if err != nil {
			return nil, xmlError(f.name, line, err)
		}
		switch token := token.(type) {
		case xml.StartElement:
			if token.Name.Local == "tile" && len(open) > 0 && holdsTiles(open[len(open)-1]) {
				content = appendTile(content, token)
				if err := decoder.Skip(); err != nil {
					return nil, xmlError(f.name, line, err)
				}
				continue
			}
			n, err := f.node(token.Name.Local, line, len(open))
			if err != nil {
				return nil, err
			}
			n.attrs = make([]attr, len(token.Attr))
			for i, a := range token.Attr {
				n.attrs[i] = attr{a.Name.Local, a.Value}
			}
			open, content = append(open, n), content[:0]
		case xml.CharData:
			content = append(content, token...)
		case xml.EndElement:
			n := open[len(open)-1]
			if holdsTiles(n) || n.Tag == "property" {
				n.Text = string(content)
			}
			if open, content = open[:len(open)-1], content[:0]; len(open) == 0 {
				return n, nil
			}
			parent := open[len(open)-1]
			parent.Children = append(parent.Children, n)
		}
	}
}

func holdsTiles(n *Node) bool { return n.Tag == "data" || n.Tag == "chunk" }

func appendTile(csv []byte, tile xml.StartElement) []byte {
	gid := "0"
	for _, a := range tile.Attr {
		if a.Name.Local == "gid" {
			gid = a.Value
		}
	}
	return append(append(csv, gid...), ',')
}

func xmlError(name string, line int, err error) error {
	cause := err.Error()
	if syntax, ok := errors.AsType[*xml.SyntaxError](err); ok {
		line, cause = syntax.Line, syntax.Msg
	}
	if strings.Contains(cause, "EOF") {
		return diag.At(name, line, "the file is cut short")
	}
	return diag.At(name, line, "the XML is broken: %s", cause)
}
