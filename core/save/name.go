package save

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"net/url"
	"strings"
	"unicode"
	"unicode/utf8"

	"tallow/core/diag"
	"tallow/core/internal/lazy"
)

// Fifty letters of any alphabet, and the longest ending that is added, fit in 255 bytes.
const longestName = 50

var (
	deviceName = lazy.Regexp(`(?i)^(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[0-9¹²³]) *(\.|$)`)
	plainID    = lazy.Regexp(`^[a-z0-9]([a-z0-9_.-]*[a-z0-9])?$`)
	notPlain   = lazy.Regexp(`[^a-z0-9]+`)
)

// checkName returns a *diag.Diagnostic if name cannot name a save.
func checkName(name string) error {
	switch {
	case strings.TrimSpace(name) == "":
		return diag.At("", 0, "a save needs a name")
	case utf8.RuneCountInString(name) > longestName:
		return diag.At("", 0, "a save's name has at most %d characters", longestName)
	case !utf8.ValidString(name) || strings.ContainsFunc(name, unicode.IsControl):
		return diag.At("", 0, "%q cannot name a save: it holds a character that cannot be shown", name)
	case strings.TrimSpace(name) != name:
		return diag.At("", 0, "%q cannot name a save: it starts or ends with a space", name)
	}
	return nil
}

// unsafeInFiles are the characters that some system does not allow in a file's name.
const unsafeInFiles = `/\<>:"|?*`

// stemOf returns a save's file name without its ending. A name that is safe is its own stem; in any
// other, what is unsafe is written as in a URL. The rules are the same on every system, so that
// saves can be carried between them.
func stemOf(name string) string {
	unsafeStart := strings.HasPrefix(name, ".") || deviceName().MatchString(name)
	if !unsafeStart && !strings.ContainsAny(name, unsafeInFiles) {
		return name
	}
	var stem strings.Builder
	for i, r := range name {
		if r == '%' || strings.ContainsRune(unsafeInFiles, r) || i == 0 && unsafeStart {
			fmt.Fprintf(&stem, "%%%02X", r)
		} else {
			stem.WriteRune(r)
		}
	}
	return stem.String()
}

// nameOf undoes stemOf, and reports whether stem is that of any save.
func nameOf(stem string) (string, bool) {
	if name, err := url.PathUnescape(stem); err == nil && checkName(name) == nil && stemOf(name) == stem {
		return name, true
	}
	return stem, checkName(stem) == nil && stemOf(stem) == stem
}

// folderName is the id itself if that is safe everywhere. Otherwise a hash keeps ids apart.
func folderName(id string) string {
	const longestPlain = 64
	if len(id) <= longestPlain && plainID().MatchString(id) && !deviceName().MatchString(id) {
		return id
	}
	readable := strings.Trim(notPlain().ReplaceAllString(strings.ToLower(id), "-"), "-")
	sum := sha256.Sum256([]byte(id))
	return readable[:min(len(readable), 40)] + "+" + hex.EncodeToString(sum[:6])
}
