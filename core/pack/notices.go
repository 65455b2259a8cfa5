package pack

import (
	_ "embed"
	"path"
	"strings"

	"tallow/core/bundle"
	"tallow/core/internal/lazy"
	"tallow/core/textfile"
)

var (
	// moduleNotices is written by `make notices`.
	//go:embed notices/modules.txt
	moduleNotices string
	// nativeNotices covers the C libraries, which come with no licence files.
	//go:embed notices/native.txt
	nativeNotices string
)

var noticeName = lazy.Regexp(`(?i)^([^/]*[._ -])?(licen[cs]es?|notices?|copying|copyright|credits|ofl)([._ -][^/]*)?$`)

// Notices returns the licence notices that a packed game must carry: those among its own files
// (LICENSE, NOTICE.txt, fonts/OFL.txt and the like), then those of everything in the player.
// files may be nil.
func Notices(files *bundle.Files) string {
	var out strings.Builder
	if files != nil {
		for _, name := range files.Names() {
			if !isNotice(name) {
				continue
			}
			data, _ := files.Read(name) // Packing refuses a game with a file that cannot be read.
			text, err := textfile.Decode(name, data)
			if err != nil {
				text = strings.ToValidUTF8(string(data), "?")
			}
			out.WriteString("======== " + name + "\n\n" + strings.TrimRight(text, "\n") + "\n\n")
		}
	}
	return out.String() + moduleNotices + nativeNotices
}

func isNotice(name string) bool {
	switch strings.ToLower(path.Ext(name)) {
	case "", ".txt", ".md":
		return noticeName().MatchString(path.Base(name))
	}
	return false
}
