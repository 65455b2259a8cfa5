package assets

import (
	"bytes"
	"strings"

	"tallow/core/bundle"
	"tallow/luabind/internal/host"
)

// DecodeLikelyStart decodes the background that a game seems to start with. It goes by the scripts' text, as
// the manual writes it, since a large game takes as long to compile as the picture does to decode.
func DecodeLikelyStart(files *bundle.Files) {
	if file := pictureFile(files, likelyBackground(files)); file != nil {
		_, _ = cachedPictures.get(file) // Frames reports it, if it is ever shown.
	}
}

func likelyBackground(files *bundle.Files) string {
	entry, _ := files.Read(host.EntryFile) // Loading reports what cannot be read.
	opening := `room "`
	if start := quotedField(entry, "start"); start != "" {
		opening += start + `"`
	}
	for _, name := range append([]string{host.EntryFile}, files.Names()...) {
		if !strings.HasSuffix(name, ".lua") {
			continue
		}
		text, _ := files.Read(name)
		if _, rest, found := bytes.Cut(text, []byte(opening)); found {
			room, _, _ := bytes.Cut(rest, []byte("\nroom "))
			return quotedField(room, "background")
		}
	}
	return ""
}

func quotedField(text []byte, field string) string {
	_, rest, _ := bytes.Cut(text, []byte(field+` = "`))
	value, _, _ := bytes.Cut(rest, []byte(`"`))
	return string(value)
}
