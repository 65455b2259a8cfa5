package locale

import (
	"os"
	"slices"
	"strings"
)

// Preferred returns the codes of the languages that the user's system is set to, the first choice first.
func Preferred() []string {
	codes := strings.Split(os.Getenv("LANGUAGE"), ":")
	for _, name := range []string{"LC_ALL", "LC_MESSAGES", "LANG"} {
		if code := os.Getenv(name); code != "" {
			codes = append(codes, code)
			break
		}
	}
	return slices.DeleteFunc(append(codes, displayLanguages()...), func(code string) bool {
		name, _, _ := strings.Cut(code, ".")
		return name == "" || name == "C" || name == "POSIX"
	})
}
