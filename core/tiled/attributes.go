package tiled

import (
	"cmp"
	"image/color"
	"slices"
	"strings"
	"unicode"

	"tallow/core/picture"
	"tallow/core/tiled/internal/tree"
)

// A choice is a yes or a no that may have been left open.
type choice int8

const (
	unsaid choice = iota
	yes
	no
)

// property returns a custom property of n as a choice. It may be a boolean, a number or a word;
// an empty one, which is what adding a property without choosing its type gives, is a yes.
func property(n *tree.Node, name string) choice {
	for _, p := range n.Child("properties").All("property") {
		if !strings.EqualFold(p.Attr("name"), name) {
			continue
		}
		switch value := strings.ToLower(strings.TrimSpace(cmp.Or(p.Attr("value"), p.Text))); value {
		case "", "true", "yes", "1":
			return yes
		case "false", "no", "0":
			return no
		default:
			p.Fail("the property %q is %.40q; make it true or false", name, value)
		}
	}
	return unsaid
}

// class returns what Tiled 1.9 calls the class, and other versions the type, of an object or a tile.
func class(n *tree.Node) string { return cmp.Or(n.Attr("class"), n.Attr("type")) }

// startsWith is a yes if the first word of text is one of words, in any letter case.
func startsWith(text string, words ...string) choice {
	if end := strings.IndexFunc(text, func(r rune) bool { return !unicode.IsLetter(r) }); end >= 0 {
		text = text[:end]
	}
	if slices.Contains(words, strings.ToLower(text)) {
		return yes
	}
	return unsaid
}

func meansSolid(text string) choice { return startsWith(text, "collision", "collisions", "solid") }

// colorAttr reads Tiled's #AARRGGBB or #RRGGBB, with or without the #.
func colorAttr(n *tree.Node, name string, otherwise color.NRGBA) color.NRGBA {
	digits := strings.TrimPrefix(n.Attr(name), "#")
	if digits == "" {
		return otherwise
	}
	if len(digits) == 8 {
		digits = digits[2:] + digits[:2]
	}
	c, err := picture.ParseColor("#" + digits)
	if err != nil {
		n.Fail("%s is %.40q, not a colour", name, n.Attr(name))
	}
	return c
}

func pointAttr(n *tree.Node, x, y string, otherwise float64) point {
	return point{n.Float(x, otherwise), n.Float(y, otherwise)}
}
