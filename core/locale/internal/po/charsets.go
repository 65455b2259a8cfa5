//go:build !js

package po

import (
	"cmp"

	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/ianaindex"
)

// findCharset returns nil if the label names none.
func findCharset(label string) converter {
	found, _ := htmlindex.Get(cmp.Or(windowsNames[label], label))
	if found == nil {
		found, _ = ianaindex.IANA.Encoding(label)
	}
	if found == nil {
		return nil
	}
	return func(data []byte) ([]byte, error) { return found.NewDecoder().Bytes(data) }
}
