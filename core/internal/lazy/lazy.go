// Package lazy puts off work that would slow every start, above all in a browser.
package lazy

import (
	"regexp"
	"sync"
)

// Regexp compiles a pattern, which must be right, when it is first asked for.
func Regexp(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}
