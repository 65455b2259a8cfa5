package assets

import (
	"strings"

	"tallow/core/locale"
	"tallow/luabind/internal/markup"
)

// Rendered fills in a text's values and, if the game has turned it on, reads its markup.
func (s *Store) Rendered(text string, values markup.Values) markup.Line {
	switch {
	case !strings.Contains(text, "{"):
	case s.Markup:
		line, _ := markup.Parse(text, values) // check reports what is wrong; a player sees it as written
		return line
	case values != nil:
		text = locale.Fill(text, values)
	}
	return markup.Line{Text: text}
}
