package locale

import (
	"strings"
	"unicode/utf8"

	"tallow/core/internal/lazy"
	"tallow/core/locale/internal/po"
)

// Pseudo is the code of a language for testing, which Update translates by itself.
const Pseudo = "pseudo"

var (
	accents = strings.NewReplacer("a", "á", "e", "é", "i", "í", "o", "ó", "u", "ú", "A", "Å", "E", "É", "I", "Í", "O", "Ø", "U", "Ü")
	// pieces matches a name or tag in braces, or else a run of other text.
	pieces = lazy.Regexp(`\{[^{}]*\}|[^{]+|\{`)
)

// pseudo returns a text that is plainly not the original, can still be read, and is longer as translations are.
func pseudo(text string) string {
	const growth = 5 // one more character for this many
	accented := pieces().ReplaceAllStringFunc(text, func(piece string) string {
		if piece[0] == '{' {
			return piece
		}
		return accents.Replace(piece)
	})
	return "«" + accented + strings.Repeat("·", min(utf8.RuneCountInString(text)/growth, 12)) + "»"
}

func fillWithPseudo(e *po.Entry) {
	e.Forms, e.Fuzzy = []string{pseudo(e.ID)}, false
	if e.Plural != "" {
		e.Forms = append(e.Forms, pseudo(e.Plural))
	}
}
