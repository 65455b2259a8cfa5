package wordle

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// layouts are the keyboards of several scripts, row by row.
var layouts = [][]string{
	{"QWERTYUIOP", "ASDFGHJKL", "ZXCVBNM"},
	{"ЙЦУКЕНГШЩЗХЪ", "ФЫВАПРОЛДЖЭЁ", "ЯЧСМИТЬБЮ"},
	{"ΕΡΤΥΘΙΟΠ", "ΑΣΔΦΓΗΞΚΛ", "ΖΧΨΩΒΝΜ"},
	{"12345", "67890"},
	{"קראטוןםפ", "שדגכעיחלךף", "זסבהנמצתץ"},
	{"ضصثقفغعهخحجد", "شسيبلاتنمكطذ", "ئءؤرىةوزظأإآ"},
}

// furtherLetters are those that a language has beyond its script's layout.
var furtherLetters = map[string]string{
	"af": "ÈÉÊËÎÏÔÛ", "az": "ÇƏĞİÖŞÜ", "be": "ІЎ", "ca": "ÀÇÈÉÍÏÒÓÚÜ", "cs": "ÁČĎÉĚÍŇÓŘŠŤÚŮÝŽ", "da": "ÆØÅ", "de": "ÄÖÜß",
	"el": "ΪΫ", "eo": "ĈĜĤĴŜŬ", "es": "ÁÉÍÑÓÚÜ", "et": "ŠŽÕÄÖÜ", "eu": "Ñ", "fi": "ÅÄÖŠŽ", "fr": "ÀÂÆÇÈÉÊËÎÏÔŒÙÛÜŸ",
	"ga": "ÁÉÍÓÚ", "gl": "ÁÉÍÑÓÚÜ", "hr": "ČĆĐŠŽ", "hu": "ÁÉÍÓÖŐÚÜŰ", "is": "ÁÐÉÍÓÚÝÞÆÖ", "it": "ÀÈÉÌÒÙ",
	"lt": "ĄČĘĖĮŠŲŪŽ", "lv": "ĀČĒĢĪĶĻŅŠŪŽ", "mk": "ЃЅЈЉЊЌЏ", "nb": "ÆØÅ", "nl": "ÉÈËÏÖÜ", "nn": "ÆØÅ", "no": "ÆØÅ",
	"pl": "ĄĆĘŁŃÓŚŹŻ", "pt": "ÀÁÂÃÇÉÊÍÓÔÕÚ", "ro": "ĂÂÎȘȚ", "sk": "ÁÄČĎÉÍĹĽŇÓÔŔŠŤÚÝŽ", "sl": "ČŠŽ", "sq": "ÇË",
	"sr": "ЂЈЉЊЋЏ", "sv": "ÅÄÖ", "tr": "ÇĞİÖŞÜ", "uk": "ҐЄІЇ",
}

const (
	longestRow = 16
	// mostFurther bounds the keys beyond a layout, unless the answer itself needs more.
	mostFurther = 48
)

// Keyboard returns rows of keys that can type answer without pointing to its letters: its script's
// layout, the language's alphabet, and the letters of the allowed words. A letter of the answer that is
// in none of these comes among its neighbours in Unicode.
func (r Rules) Keyboard(answer string, words []string) []string {
	wanted := r.Letters(answer)
	layout := layoutFor(wanted)
	keys := keySet{rules: r, have: map[string]bool{}}
	var rows []string
	for _, row := range layout {
		rows, keys.added = append(rows, strings.Join(keys.add(row), "")), nil
	}
	if alphabet := furtherLetters[r.language()]; len(layout) > 0 && scriptOf(alphabet) == scriptOf(layout[0]) {
		keys.add(alphabet)
	}
	keys.addIfFew(func() {
		for _, word := range words {
			if len(keys.added) <= mostFurther && !keys.spells(word) {
				keys.add(word)
			}
		}
	})
	missing := slices.DeleteFunc(wanted, func(letter string) bool { return keys.have[letter] })
	for span := rune(32); span > 1; span /= 2 {
		if keys.addIfFew(func() { keys.addNeighbours(missing, span) }) {
			break
		}
	}
	for _, letter := range missing {
		keys.add(letter)
	}
	slices.Sort(keys.added)
	if count := (len(keys.added) + longestRow - 1) / longestRow; count > 0 {
		for row := range slices.Chunk(keys.added, (len(keys.added)+count-1)/count) {
			rows = append(rows, strings.Join(row, ""))
		}
	}
	return rows
}

// layoutFor returns the layout whose script most of the letters are in, or nil if none is.
func layoutFor(letters []string) (best []string) {
	most := 0
	for _, layout := range layouts {
		count := 0
		for _, letter := range letters {
			if scriptOf(letter) == scriptOf(layout[0]) {
				count++
			}
		}
		if count > most {
			best, most = layout, count
		}
	}
	return best
}

var scripts = []*unicode.RangeTable{unicode.Latin, unicode.Cyrillic, unicode.Greek, unicode.Digit, unicode.Hebrew, unicode.Arabic}

// scriptOf returns the index in scripts of a text's first character, or -1.
func scriptOf(text string) int {
	first, _ := utf8.DecodeRuneInString(text)
	return slices.IndexFunc(scripts, func(script *unicode.RangeTable) bool { return unicode.Is(script, first) })
}

type keySet struct {
	rules Rules
	have  map[string]bool
	added []string
	// typable has the ASCII characters that spells has found keys for.
	typable [utf8.RuneSelf]bool
}

// add takes the letters of a text that are new, and returns all that have been added.
func (k *keySet) add(text string) []string {
	for _, letter := range k.rules.Letters(text) {
		if !k.have[letter] {
			k.have[letter], k.added = true, append(k.added, letter)
		}
	}
	return k.added
}

// spells reports whether each character of a word is a key. It spares most words being split into letters.
func (k *keySet) spells(word string) bool {
	if !strings.ContainsFunc(word, func(c rune) bool { return c >= utf8.RuneSelf || !k.typable[c] }) {
		return true
	}
	if strings.ContainsFunc(k.rules.Fold(word), func(c rune) bool { return !k.have[string(c)] }) {
		return false
	}
	for _, c := range word {
		if c < utf8.RuneSelf && k.have[k.rules.Fold(string(c))] {
			k.typable[c] = true
		}
	}
	return true
}

// addIfFew takes back what add adds, if that makes too many keys.
func (k *keySet) addIfFew(add func()) bool {
	before := len(k.added)
	if add(); len(k.added) <= mostFurther {
		return true
	}
	for _, letter := range k.added[before:] {
		delete(k.have, letter)
	}
	k.added = k.added[:before]
	return false
}

// addNeighbours adds every character of a like kind from the aligned run that each letter starts in.
func (k *keySet) addNeighbours(letters []string, span rune) {
	for _, letter := range letters {
		first, size := utf8.DecodeRuneInString(letter)
		for c := first - first%span; c < first-first%span+span; c++ {
			if unicode.IsGraphic(c) && !unicode.IsMark(c) && unicode.IsLetter(c) == unicode.IsLetter(first) && unicode.IsDigit(c) == unicode.IsDigit(first) {
				k.add(string(c) + letter[size:])
			}
		}
	}
}
