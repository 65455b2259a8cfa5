package locale

import (
	"cmp"
	"slices"
	"strings"

	"golang.org/x/text/language"
)

// Match returns the one of codes that best serves a player who asks for wanted, or "" if none is of
// that language. Script counts before region: "zh_TW" finds "zh_Hant", and "fr_CA.UTF-8" finds "fr".
func Match(wanted string, codes []string) string {
	if slices.Contains(codes, wanted) {
		return wanted
	}
	if i := slices.IndexFunc(codes, func(code string) bool { return Same(code, wanted) }); i >= 0 {
		return codes[i]
	}
	want := parseDialect(wanted)
	var kin []dialect
	for _, code := range codes {
		if d := parseDialect(code); d.base == want.base && want.base != "" {
			kin = append(kin, d)
		}
	}
	if len(kin) == 0 {
		return ""
	}
	otherVariant := func(d dialect) bool { return d.variant != want.variant }
	if same := slices.DeleteFunc(slices.Clone(kin), otherVariant); len(same) > 0 {
		kin = same
	}
	// Of two that serve as well, the matcher takes the first, which should be the more general.
	slices.SortStableFunc(kin, func(a, b dialect) int { return cmp.Compare(len(a.code), len(b.code)) })
	tags := make([]language.Tag, len(kin))
	for i, d := range kin {
		tags[i] = d.tag
	}
	_, best, _ := language.NewMatcher(tags).Match(want.tag)
	return kin[best].code
}

// A dialect is a language code taken apart.
type dialect struct {
	code, base, variant string
	tag                 language.Tag
}

var scriptVariants = map[string]string{"latin": "Latn", "cyrillic": "Cyrl", "devanagari": "Deva"}

// parseDialect takes a BCP 47 tag, or POSIX's language_REGION.encoding@variant.
func parseDialect(code string) dialect {
	name, variant, _ := strings.Cut(strings.ToLower(code), "@")
	name, _, _ = strings.Cut(strings.ReplaceAll(name, "_", "-"), ".")
	d := dialect{code: code, variant: variant}
	d.base, _, _ = strings.Cut(name, "-")
	d.tag, _ = language.Parse(name) // What it does not know it leaves out.
	if script, err := language.ParseScript(scriptVariants[variant]); err == nil {
		d.tag, _ = language.Compose(d.tag, script)
		d.variant = ""
	}
	// An old code such as "iw" becomes today's.
	if base, confidence := d.tag.Base(); confidence == language.Exact {
		d.base = base.String()
	}
	if d.base == "no" {
		d.base = "nb"
	}
	return d
}
