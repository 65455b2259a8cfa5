package text

import (
	"math"
	"slices"
	"strings"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
	"github.com/go-text/typesetting/language"
)

// regions are those that draw the same Han characters differently, each by the language that the shaper
// knows it as, with the words that name its member of a font collection, the best first.
var regions = map[string][]string{
	"zh-cn": {"SC", "CN", "GB"},
	"zh-tw": {"TC", "TW", "HK"},
	"zh-hk": {"HK", "HC", "TC", "TW"},
	"ja":    {"JP", "J"},
	"ko":    {"KR", "K"},
}

// regionOf returns the key of regions for a language code, or "".
func regionOf(code string) string {
	has := func(parts ...string) bool {
		for part := range strings.FieldsFuncSeq(code, func(r rune) bool { return strings.ContainsRune("-_.@", r) }) {
			if slices.ContainsFunc(parts, func(p string) bool { return strings.EqualFold(p, part) }) {
				return true
			}
		}
		return false
	}
	switch {
	case has("ja"):
		return "ja"
	case has("ko"):
		return "ko"
	case !has("zh", "yue", "cmn"):
		return ""
	case has("hans"):
		return "zh-cn"
	case has("hk", "mo", "yue"):
		return "zh-hk"
	case has("hant", "tw"):
		return "zh-tw"
	}
	return "zh-cn"
}

// memberFor picks the font of a collection that is named for a region and nearest to a normal weight, or the first.
func memberFor(members []*opentype.Loader, region string) *opentype.Loader {
	best, lowest := members[0], math.Inf(1)
	for _, member := range members {
		about, _ := font.Describe(member, nil)
		for rank, word := range regions[region] {
			cost := 1000*float64(rank) + math.Abs(float64(about.Aspect.Weight-font.WeightNormal))
			if cost < lowest && slices.Contains(strings.Fields(about.Family), word) {
				best, lowest = member, cost
			}
		}
	}
	return best
}

// shapingLanguage returns the language whose letterforms a font is to use, if it has any of its own.
func shapingLanguage(code string) language.Language {
	if region := regionOf(code); region != "" {
		return language.Language(region)
	}
	return language.NewLanguage(code)
}
