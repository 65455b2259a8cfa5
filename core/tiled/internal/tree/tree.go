// Package tree reads Tiled's XML and JSON files into one shape, that of the XML,
// so that their meaning is written down once.
package tree

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"tallow/core/diag"
	"tallow/core/textfile"
)

const (
	maxBytes    = 64 << 20
	maxNodes    = 1 << 19
	maxDepth    = 100
	maxWarnings = 20
	// maxNumber keeps sums and products of coordinates far from overflow.
	maxNumber = 1 << 28
)

// A Node is an element. A nil *Node is an element with nothing in it, for Attr and Child.
type Node struct {
	Tag      string
	Line     int
	Children []*Node
	// Text is the content of a data, chunk or property element. Unencoded tiles are given as CSV.
	Text string

	attrs []attr
	file  *file
}

type attr struct{ name, value string }

type file struct {
	name  string
	nodes int
	// err is the first mistake, so that reading an attribute needs no check of its own.
	err      error
	warnings diag.List
}

// Parse returns the root element. It tells XML from JSON by the content.
func Parse(name string, data []byte) (*Node, error) {
	if len(data) > maxBytes {
		return nil, diag.At(name, 0, "the file has %d bytes; the limit is %d", len(data), maxBytes)
	}
	text, err := textfile.Decode(name, data)
	if err != nil {
		return nil, err
	}
	switch start := strings.TrimSpace(text); {
	case start == "":
		return nil, diag.At(name, 0, "the file is empty")
	case start[0] == '<':
		return parseXML(&file{name: name}, text)
	case start[0] == '{':
		return parseJSON(&file{name: name}, text)
	}
	return nil, diag.At(name, 0, "the file is neither Tiled's XML nor its JSON")
}

func (f *file) node(tag string, line, depth int) (*Node, error) {
	if f.nodes++; f.nodes > maxNodes {
		return nil, diag.At(f.name, line, "the file has more than %d elements", maxNodes)
	}
	if depth > maxDepth {
		return nil, diag.At(f.name, line, "elements are nested more than %d deep", maxDepth)
	}
	return &Node{Tag: tag, Line: line, file: f}, nil
}

// File returns the name of the file that n is in.
func (n *Node) File() string { return n.file.name }

// Errorf returns a diagnostic at n.
func (n *Node) Errorf(format string, args ...any) *diag.Diagnostic {
	return diag.At(n.file.name, n.Line, format, args...)
}

// Fail records a mistake in n's file, unless there is an earlier one.
func (n *Node) Fail(format string, args ...any) {
	if n.file.err == nil {
		n.file.err = n.Errorf(format, args...)
	}
}

// Err returns the first mistake recorded in n's file.
func (n *Node) Err() error { return n.file.err }

// Warn records something in n's file that was passed over. A file keeps only its first few.
func (n *Node) Warn(hint, format string, args ...any) {
	d := n.Errorf(format, args...).WithHint(hint)
	d.Warning, d.Code = true, diag.CodeWrongType
	if len(n.file.warnings) < maxWarnings && !slices.ContainsFunc(n.file.warnings, func(w *diag.Diagnostic) bool { return *w == *d }) {
		n.file.warnings = append(n.file.warnings, d)
	}
}

// Warnings returns those recorded in n's file.
func (n *Node) Warnings() diag.List { return n.file.warnings }

// Child returns the first child with the tag, or nil.
func (n *Node) Child(tag string) *Node {
	if n != nil {
		for _, child := range n.Children {
			if child.Tag == tag {
				return child
			}
		}
	}
	return nil
}

// All returns the children with the tag.
func (n *Node) All(tag string) []*Node {
	if n == nil {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(n.Children), func(child *Node) bool { return child.Tag != tag })
}

// Attr returns an attribute, or "".
func (n *Node) Attr(name string) string {
	if n != nil {
		for _, a := range n.attrs {
			if a.name == name {
				return a.value
			}
		}
	}
	return ""
}

// Float returns a numeric attribute, or otherwise if it is absent. A bad one is recorded.
func (n *Node) Float(name string, otherwise float64) float64 {
	if text := n.Attr(name); text != "" {
		return n.Number(name, text)
	}
	return otherwise
}

// Number parses text, which is part of the named attribute. A bad number is recorded.
func (n *Node) Number(name, text string) float64 {
	value, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
	if err != nil || math.IsNaN(value) || math.Abs(value) > maxNumber {
		n.Fail("%s is %.40q, not a number within ±%d", name, text, maxNumber)
		return 0
	}
	return value
}

// Int is Float without the fraction.
func (n *Node) Int(name string, otherwise int) int {
	return int(n.Float(name, float64(otherwise)))
}

// Bool returns an attribute that is 1 or 0 in XML, and true or false in JSON.
func (n *Node) Bool(name string, otherwise bool) bool {
	if text := n.Attr(name); text != "" {
		return text != "0" && text != "false"
	}
	return otherwise
}
