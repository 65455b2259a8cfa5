package locale

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/language"

	"tallow/core/internal/lazy"
)

var codePattern = lazy.Regexp(`^[A-Za-z]{2,3}([_-][A-Za-z0-9]{2,8}){0,3}(@[A-Za-z]{1,16})?$`)

// CheckCode returns an error unless code has the form of a language code, which is safe in a file name.
func CheckCode(code string) error {
	// Nearly every game starts by asking of "en", which should not wait for the pattern.
	if code != "en" && code != Pseudo && !codePattern().MatchString(code) {
		return fmt.Errorf("%.40q is not a language code such as fr, pt_BR or zh_Hant", code)
	}
	return nil
}

// Name returns what a language calls itself, as in "Polski" or "Português (BR)", or else the code.
func Name(code string) string {
	plain, variant, _ := strings.Cut(code, "@")
	base, region, _ := strings.Cut(strings.ReplaceAll(plain, "_", "-"), "-")
	baseTag, err := language.Parse(base)
	name := ownName(baseTag)
	if err != nil || name == "" {
		return code
	}
	if tag, err := language.Parse(plain); err == nil {
		if own := ownName(tag); own != "" && own != name {
			name, region = own, ""
		}
	}
	if detail := strings.TrimSpace(region + " " + variant); detail != "" {
		name += " (" + detail + ")"
	}
	first, size := utf8.DecodeRuneInString(name)
	return string(unicode.ToTitle(first)) + name[size:]
}

// Same reports whether two codes differ only as "pt-br" and "pt_BR" do.
func Same(a, b string) bool {
	return strings.EqualFold(strings.ReplaceAll(a, "-", "_"), strings.ReplaceAll(b, "-", "_"))
}
