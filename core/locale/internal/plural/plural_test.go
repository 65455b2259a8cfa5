package plural

import (
	"slices"
	"strings"
	"testing"

	cldr "golang.org/x/text/feature/plural"
	"golang.org/x/text/language"
)

func TestRulesAgreeWithCLDR(t *testing.T) {
	// Gettext's custom differs from CLDR for these, or CLDR does not list them.
	different := strings.Fields("an br fil he ia la lv mg mk mr oc pt sc su tl tok")
	for _, family := range families {
		rule, err := Parse(family.field)
		if err != nil {
			t.Fatalf("%s: %v", family.field, err)
		}
		for code := range strings.FieldsSeq(family.languages) {
			if slices.Contains(different, code) {
				continue
			}
			formOf, used := map[cldr.Form]int{}, map[int]bool{}
			for n := range 300 {
				category, form := cldr.Cardinal.MatchPlural(language.MustParse(code), n, 0, 0, 0, 0), rule.Form(uint64(n))
				if before, ok := formOf[category]; ok && before != form || !ok && used[form] {
					t.Errorf("%s: %d takes form %d", code, n, form)
					break
				}
				formOf[category], used[form] = form, true
			}
		}
	}
}

func TestFor(t *testing.T) {
	for code, like := range map[string]string{"pt-BR": "fr", "pt_PT": "en", "sr@latin": "ru", "zh_Hant_TW": "ja"} {
		got, known := For(code)
		if want, _ := For(like); got != want || !known {
			t.Errorf("For(%q) = %q, %v", code, got, known)
		}
	}
}

func TestOperators(t *testing.T) {
	for formula, want := range map[string]int{
		"1+2*3": 7, "(1+2)*3": 9, "9-3-2": 4, "n/2%3": 2, "!n+1": 1, "1||0&&0": 1, "2<3==1": 1, "0?1:0?2:3": 3, "0-1>5": 1,
	} {
		rule, err := Parse("nplurals=10; plural=" + formula)
		if err != nil || rule.Form(5) != want {
			t.Errorf("%s: %v, want %d", formula, err, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, family := range families {
		f.Add(family.field, uint64(5))
	}
	f.Fuzz(func(t *testing.T, field string, n uint64) {
		if rule, err := Parse(field); err == nil && rule.Form(n) >= rule.Forms {
			t.Errorf("form %d of %d", rule.Form(n), rule.Forms)
		}
	})
}
