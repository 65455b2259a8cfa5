package bundle

import (
	"errors"
	"maps"
	"path"
	"slices"

	"tallow/core/diag"
)

var (
	errNotAFile     = errors.New("this is a pipe, a socket or a device, not a file")
	errBadLink      = errors.New("this symbolic link is broken, absolute or leads outside the game's folder")
	errLinkedFolder = errors.New("symbolic links to folders are not followed")
	errZippedLink   = errors.New("symbolic links in a zip are not followed")
)

var cures = map[error]string{
	errNotAFile:     "move it out of the game's folder",
	errBadLink:      "put a copy of the file in its place",
	errLinkedFolder: "put the folder itself, or a copy of it, in the link's place",
	errZippedLink:   "make the zip again, with a copy of the file or folder in the link's place",
}

// Skipped returns a warning for each thing among the game's files that cannot be used, such as a
// link to a folder. It leaves out what is Ignored, and scripts, which fail aloud when they are loaded.
func (f *Files) Skipped() (warnings diag.List) {
	for _, name := range slices.Sorted(maps.Keys(f.unlisted)) {
		if reason := f.unlisted[name]; path.Ext(name) != ".lua" || !f.Has(name) {
			warnings = append(warnings, &diag.Diagnostic{
				File: name, Warning: true, Code: diag.CodeUnused, Message: "it is left out of the game: " + reason.Error(), Hint: cures[reason],
			})
		}
	}
	return warnings
}
