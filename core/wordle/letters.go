package wordle

import (
	"strings"
	"unicode"

	"github.com/go-text/typesetting/segmenter"
	"golang.org/x/text/unicode/norm"
)

// Rules say which letters count as the same. The package's functions use the zero Rules.
type Rules struct {
	// Language is a code such as "tr" or "pt_BR". Turkish and Azerbaijani keep i and ı apart,
	// and Greek capitals have no stress marks.
	Language string
	// IgnoreAccents makes "é" the same as "e". What the Language counts as a letter of its own,
	// such as the Spanish "ñ", stays.
	IgnoreAccents bool
}

// Fold returns the form in which words are compared and shown: composed (NFC) and in upper case,
// with as many letters as before, so "ß" stays "ß". The dotted and dotless i of Turkish both fold to "I".
func Fold(word string) string { return Rules{}.Fold(word) }

// Letters returns the letters (grapheme clusters) of the Fold of word.
func Letters(word string) []string { return Rules{}.Letters(word) }

// language returns the Language without its script or region.
func (r Rules) language() string {
	if end := strings.IndexAny(r.Language, "_-@."); end >= 0 {
		return strings.ToLower(r.Language[:end])
	}
	return strings.ToLower(r.Language)
}

func (r Rules) dotsI() bool {
	language := r.language()
	return language == "tr" || language == "az"
}

// Fold is the package's Fold under these rules.
func (r Rules) Fold(word string) string {
	word = norm.NFC.String(word)
	if r.dotsI() {
		word = strings.ToUpperSpecial(unicode.TurkishCase, word)
	} else {
		word = norm.NFC.String(strings.Map(upper, word))
	}
	if !r.IgnoreAccents && r.language() != "el" {
		return word
	}
	var bare strings.Builder
	own := ownLetters[r.language()] + "Й"
	for _, letter := range word {
		if letter <= unicode.MaxASCII || strings.ContainsRune(own, letter) {
			bare.WriteRune(letter)
			continue
		}
		for _, part := range norm.NFD.String(string(letter)) {
			if part != acute && (!r.IgnoreAccents || !unicode.Is(accents, part)) {
				bare.WriteRune(upper(part)) // ΐ has no capital until it is taken apart
			}
		}
	}
	return norm.NFC.String(bare.String())
}

const acute = '\u0301'

// accents are those of Latin, Greek and Cyrillic, and the vowel points of Hebrew and Arabic.
// The marks of other scripts make different letters.
var accents = &unicode.RangeTable{R16: []unicode.Range16{
	{Lo: 0x300, Hi: 0x36f, Stride: 1}, {Lo: 0x5b0, Hi: 0x5bd, Stride: 1}, {Lo: 0x64b, Hi: 0x652, Stride: 1},
}}

// ownLetters look like accented ones, but no speaker takes them for that.
var ownLetters = map[string]string{
	"es": "Ñ", "gl": "Ñ", "eu": "Ñ", "sv": "ÅÄÖ", "fi": "ÅÄÖ", "da": "Å", "no": "Å", "nb": "Å", "nn": "Å",
	"et": "ÕÄÖÜŠŽ", "is": "Ö", "tr": "ÇĞİÖŞÜ", "az": "ÇĞİÖŞÜ", "uk": "Ї", "be": "Ў",
}

func upper(r rune) rune {
	// Going by way of lower case unites letters that have two capitals, such as ß and ẞ.
	r = unicode.ToLower(r)
	if unicode.Is(unicode.Georgian, r) {
		return r // its capitals are for headings only
	}
	return unicode.ToUpper(r)
}

// Letters is the package's Letters under these rules.
func (r Rules) Letters(word string) []string {
	var split segmenter.Segmenter
	split.Init([]rune(r.Fold(word)))
	var letters []string
	for clusters := split.GraphemeIterator(); clusters.Next(); {
		letters = append(letters, string(clusters.Grapheme().Text))
	}
	return letters
}
