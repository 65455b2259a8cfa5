package plural

import (
	"slices"
	"strings"
)

// Default is the rule that gettext assumes when a catalogue has none.
const Default = "nplurals=2; plural=(n != 1);"

var families = []struct{ languages, field string }{
	{"af an ast az bg ca ce da de el en eo es et eu fi fo fur fy gl ha he hu ia io it ka kk ku ky la lb ml mn mr nb ne nl nn no " +
		"or ps pt rm sc sd so sq sv sw ta te tk tr ug ur uz xh yi", Default},
	{"bo dz id ig ja jv km ko lo ms my su th tok vi wo yo yue zh", "nplurals=1; plural=0;"},
	{"ak am as bn br fa fil fr gu hi hy kab kn ln mg oc pa pt_br si ti tl wa zu", "nplurals=2; plural=(n > 1);"},
	{"is mk", "nplurals=2; plural=(n%10!=1 || n%100==11);"},
	{"be bs hr ru sr uk", "nplurals=3; plural=(n%10==1 && n%100!=11 ? 0 : n%10>=2 && n%10<=4 && (n%100<10 || n%100>=20) ? 1 : 2);"},
	{"cs sk", "nplurals=3; plural=(n==1 ? 0 : n>=2 && n<=4 ? 1 : 2);"},
	{"pl", "nplurals=3; plural=(n==1 ? 0 : n%10>=2 && n%10<=4 && (n%100<10 || n%100>=20) ? 1 : 2);"},
	{"lt", "nplurals=3; plural=(n%10==1 && n%100!=11 ? 0 : n%10>=2 && (n%100<10 || n%100>=20) ? 1 : 2);"},
	{"lv", "nplurals=3; plural=(n%10==1 && n%100!=11 ? 0 : n != 0 ? 1 : 2);"},
	{"ro", "nplurals=3; plural=(n==1 ? 0 : n==0 || (n%100>0 && n%100<20) ? 1 : 2);"},
	{"iu se", "nplurals=3; plural=(n==1 ? 0 : n==2 ? 1 : 2);"},
	{"dsb hsb sl", "nplurals=4; plural=(n%100==1 ? 0 : n%100==2 ? 1 : n%100==3 || n%100==4 ? 2 : 3);"},
	{"gd", "nplurals=4; plural=(n==1 || n==11 ? 0 : n==2 || n==12 ? 1 : n>2 && n<20 ? 2 : 3);"},
	{"mt", "nplurals=4; plural=(n==1 ? 0 : n==0 || (n%100>1 && n%100<11) ? 1 : n%100>10 && n%100<20 ? 2 : 3);"},
	{"ga", "nplurals=5; plural=(n==1 ? 0 : n==2 ? 1 : n>=3 && n<=6 ? 2 : n>=7 && n<=10 ? 3 : 4);"},
	{"cy", "nplurals=6; plural=(n==0 ? 0 : n==1 ? 1 : n==2 ? 2 : n==3 ? 3 : n==6 ? 4 : 5);"},
	{"ar", "nplurals=6; plural=(n==0 ? 0 : n==1 ? 1 : n==2 ? 2 : n%100>=3 && n%100<=10 ? 3 : n%100>=11 ? 4 : 5);"},
}

// For returns the Plural-Forms of a language code such as "pl", "pt_BR" or "sr@latin".
// For a language that it does not know, it returns Default and false.
func For(code string) (field string, known bool) {
	parts := strings.FieldsFunc(strings.ToLower(code), func(r rune) bool { return r == '_' || r == '-' || r == '@' })
	for ; len(parts) > 0; parts = parts[:len(parts)-1] {
		for _, family := range families {
			if slices.Contains(strings.Fields(family.languages), strings.Join(parts, "_")) {
				return family.field, true
			}
		}
	}
	return Default, false
}
