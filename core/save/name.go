package save

import (
	"crypto/sha256"
	"encoding/hex"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"tallow/core/diag"
)

// Fifty letters of any alphabet, and the longest ending that is added, fit in 255 bytes.
const longestName = 50

var (
	deviceName = regexp.MustCompile(`(?i)^(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[0-9¹²³]) *(\.|$)`)
	plainID    = regexp.MustCompile(`^[a-z0-9]([a-z0-9_.-]{0,62}[a-z0-9])?$`)
	notPlain   = regexp.MustCompile(`[^a-z0-9]+`)
)

// checkName returns a *diag.Diagnostic if name cannot name a save. The rules are the same on every
// system, so that saves can be carried between them.
func checkName(name string) error {
	var reason string
	switch {
	case strings.TrimSpace(name) == "":
		return diag.At("", 0, "a save needs a name")
	case utf8.RuneCountInString(name) > longestName:
		return diag.At("", 0, "a save's name has at most %d characters", longestName)
	case strings.ContainsAny(name, `/\`):
		reason = "it is a path, not a name"
	case !utf8.ValidString(name) || strings.ContainsFunc(name, unicode.IsControl):
		reason = "it holds a character that cannot be shown"
	case strings.ContainsAny(name, `<>:"|?*`):
		reason = `it holds one of < > : " | ? *`
	case strings.HasPrefix(name, "."):
		reason = "it starts with a dot"
	case strings.TrimSpace(name) != name:
		reason = "it starts or ends with a space"
	case deviceName.MatchString(name):
		reason = "Windows keeps that name for a device"
	default:
		return nil
	}
	return diag.At("", 0, "%q cannot name a save: %s", name, reason)
}

// folderName is the id itself if that is safe everywhere. Otherwise a hash keeps ids apart.
func folderName(id string) string {
	if plainID.MatchString(id) && !deviceName.MatchString(id) {
		return id
	}
	readable := strings.Trim(notPlain.ReplaceAllString(strings.ToLower(id), "-"), "-")
	sum := sha256.Sum256([]byte(id))
	return readable[:min(len(readable), 40)] + "+" + hex.EncodeToString(sum[:6])
}
