package source

import "strings"

// ModuleName returns the shortest name by which a file is required. Given any name by which it is
// required, it returns the same.
func ModuleName(file string) string {
	return strings.TrimSuffix(strings.ReplaceAll(strings.TrimSuffix(file, ".lua"), "/", "."), ".init")
}
