package text

import (
	"slices"
	"strings"
	"unicode"
)

// Thai has no spaces between words, and finding them takes a dictionary. A line may instead end wherever
// the spelling alone shows that a syllable begins; where it leaves a doubt, it may not.
const (
	thaiTones = "\u0e48\u0e49\u0e4a\u0e4b"
	// Vowels that follow their consonant, or stand over or under it.
	thaiVowels = "ะาำ\u0e31\u0e34\u0e35\u0e36\u0e37\u0e38\u0e39\u0e47"
	// Vowels after which the syllable always goes on.
	thaiOpenVowels = "\u0e31\u0e37\u0e47"
	thaiSilencer   = '\u0e4c'
	// Pairs of consonants that may begin one syllable.
	thaiClusters = "กร กล กว ขร ขล ขว คร คล คว จร ซร ดร ตร ทร บร บล ปร ปล ผล พร พล ฟร ฟล ศร สร หง หญ หน หม หย หร หล หว อย"
	// Endings of borrowed words, whose vowel is written and not spoken.
	thaiSilentEndings = "ติ ตุ มิ ธิ ธุ"
)

func thaiConsonant(r rune) bool { return r >= 'ก' && r <= 'ฮ' }

// leadingVowel reports whether r is written before the consonant that it follows in speech. Lao has these too.
func leadingVowel(r rune) bool { return r >= 'เ' && r <= 'ไ' || r >= 'ເ' && r <= 'ໄ' }

// withSyllableBreaks marks where a line of so many ems may end. A stretch with no sure place, which might
// not fit a line, is marked wherever that parts no consonant from its vowels.
func (p *paragraph) withSyllableBreaks(wrap float32) (broken paragraph) {
	const zeroWidthSpace, wideLetter = '\u200b', 0.7
	if slices.Contains(p.runes, zeroWidthSpace) {
		return *p // Its writer has marked the words.
	}
	for start, end := 0, 0; start < len(p.runes); start = end {
		var width float32
		for ; end == start || end < len(p.runes) && p.runes[end] != ' ' && !startsSyllable(p.runes, end); end++ {
			if !unicode.IsMark(p.runes[end]) {
				width += wideLetter
			}
		}
		for i := start; i < end; i++ {
			if i == start && startsSyllable(p.runes, i) || width > wrap && wrap > 0 && startsCluster(p.runes, i) {
				broken.add(zeroWidthSpace, p.offsets[i])
			}
			broken.add(p.runes[i], p.offsets[i])
		}
	}
	return broken
}

// startsCluster reports whether runes[i] is a Thai consonant that the letters before it do not need.
func startsCluster(runes []rune, i int) bool {
	if i == 0 || !thaiConsonant(runes[i]) || slices.Contains(runes[i:min(i+3, len(runes))], thaiSilencer) {
		return false
	}
	before := runes[i-1]
	if i > 1 && strings.ContainsRune(thaiTones, before) {
		before = runes[i-2]
	}
	return unicode.Is(unicode.Thai, before) && !leadingVowel(before) && !strings.ContainsRune(thaiOpenVowels, before)
}

// startsSyllable reports whether a Thai or Lao syllable surely begins at runes[i], straight after another.
func startsSyllable(runes []rune, i int) bool {
	at := func(offset int) rune {
		if i+offset < 0 || i+offset >= len(runes) {
			return 0
		}
		return runes[i+offset]
	}
	in := strings.ContainsRune
	before, this, next := at(-1), at(0), at(1)
	switch {
	case !leadingVowel(this) && !thaiConsonant(this), !unicode.In(before, unicode.Thai, unicode.Lao), leadingVowel(before):
		return false
	case leadingVowel(this):
		return true
	case next == thaiSilencer || at(2) == thaiSilencer:
		return false
	case in("ะำๆ", before) || before == thaiSilencer && in(thaiVowels+thaiTones, next):
		return true
	case !in(thaiVowels+thaiTones, next), in("ยวอ", this) && next == 'ะ', strings.Contains(thaiSilentEndings, string([]rune{this, next})):
		return false // Only a consonant with a vowel or a tone of its own is sure to be a first one.
	case thaiConsonant(before):
		closesSyllable := at(-2) != 0 && in(thaiVowels+thaiTones+"อ", at(-2))
		return closesSyllable && !strings.Contains(thaiClusters, string([]rune{before, this}))
	case in(thaiTones, before):
		return !in(thaiOpenVowels, at(-2))
	}
	return in(thaiVowels, before) && !in(thaiOpenVowels, before)
}
