package tiled

import (
	"cmp"
	"fmt"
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
// an empty one, which is what adding a property without choosing its type gives, is a yes. Any other
// is the author's own, which happens to have the name, and is passed over with a warning.
func property(n *tree.Node, name string) choice {
	for _, p := range n.Child("properties").All("property") {
		if !strings.EqualFold(p.Attr("name"), name) {
			continue
		}
		value := strings.ToLower(strings.TrimSpace(cmp.Or(p.Attr("value"), p.Text)))
		described := fmt.Sprintf("%.40q", value)
		switch kind := p.Attr("type"); {
		case !slices.Contains([]string{"", "string", "bool", "int", "float"}, kind):
			described = fmt.Sprintf("of the type %.40s", kind)
		case slices.Contains([]string{"", "true", "yes", "1"}, value):
			return yes
		case slices.Contains([]string{"false", "no", "0"}, value):
			return no
		}
		p.Warn("if it is meant for Tallow, make it a bool; if it is your own, another name ends this warning",
			"the property %q is %s, not true or false, so it has no effect", name, described)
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
