package wordle

import (
	"strings"
	"unicode"

	"github.com/go-text/typesetting/segmenter"
	"golang.org/x/text/unicode/norm"
)

// Fold returns the form in which words are compared and shown: composed (NFC) and in upper case,
// with as many letters as before, so "ß" stays "ß". The dotted and dotless i of Turkish both fold to "I".
func Fold(word string) string {
	return norm.NFC.String(strings.Map(upper, norm.NFC.String(word)))
}

func upper(r rune) rune {
	// Going by way of lower case unites letters that have two capitals, such as ß and ẞ.
	r = unicode.ToLower(r)
	if unicode.Is(unicode.Georgian, r) {
		return r // its capitals are for headings only
	}
	return unicode.ToUpper(r)
}

// Letters returns the letters (grapheme clusters) of the Fold of word.
func Letters(word string) []string {
	var split segmenter.Segmenter
	split.Init([]rune(Fold(word)))
	var letters []string
	for clusters := split.GraphemeIterator(); clusters.Next(); {
		letters = append(letters, string(clusters.Grapheme().Text))
	}
	return letters
}
