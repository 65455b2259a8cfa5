package locale_test

import (
	"slices"
	"strings"
	"testing"

	"tallow/core/locale"
)

func TestMatchRespectsScriptAndRegion(t *testing.T) {
	for _, c := range [][3]string{
		{"zh_TW", "zh_Hans zh_Hant", "zh_Hant"},
		{"zh_HK.UTF-8", "zh zh_Hant", "zh_Hant"},
		{"zh-Hant-TW", "zh_CN zh_TW", "zh_TW"},
		{"zh_SG", "zh_TW zh_CN", "zh_CN"},
		{"zh", "zh_Hant zh_Hans", "zh_Hans"},
		{"sr_RS.UTF-8@latin", "sr sr_Latn", "sr_Latn"},
		{"sr-Latn-RS", "sr sr@latin", "sr@latin"},
		{"sr_RS", "sr@latin sr", "sr"},
		{"es_MX", "es es_419", "es_419"},
		{"es_ES", "es_419 es", "es"},
		{"pt_AO", "pt_BR pt_PT", "pt_PT"},
		{"pt_BR.UTF-8", "pt pt_BR", "pt_BR"},
		{"fr_CA", "fr_BE fr", "fr"},
		{"en_US", "en_GB en", "en"},
		{"ca_ES.UTF-8@valencia", "ca ca@valencia", "ca@valencia"},
		{"ca_ES", "ca@valencia ca", "ca"},
		{"de_DE@euro", "de", "de"},
		{"nb_NO", "da no", "no"},
		{"he_IL", "iw", "iw"},
		{"xx_YY", "en xx", "xx"},
		{"ur", "en", ""},
		{"da", "nb", ""},
		{"", "en", ""},
	} {
		if got := locale.Match(c[0], strings.Fields(c[1])); got != c[2] {
			t.Errorf("%s among %s: got %q, want %q", c[0], c[1], got, c[2])
		}
	}
}

func TestPreferredFollowsTheEnvironment(t *testing.T) {
	t.Setenv("LANGUAGE", "cy:en_GB")
	t.Setenv("LC_ALL", "")
	t.Setenv("LC_MESSAGES", "de_DE.UTF-8")
	t.Setenv("LANG", "fr_FR")
	if got, want := locale.Preferred(), []string{"cy", "en_GB", "de_DE.UTF-8"}; !slices.Equal(got[:3], want) || slices.Contains(got, "fr_FR") {
		t.Errorf("got %q, want %q", got, want)
	}
}
