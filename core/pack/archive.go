package pack

import (
	"archive/zip"
	"errors"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/klauspost/compress/flate"

	"tallow/core/bundle"
	"tallow/core/diag"
	"tallow/core/locale"
)

// Every member has this time, so that packing again gives the same bytes.
var memberTime = time.Date(2020, time.January, 1, 0, 0, 0, 0, time.UTC)

var alreadyCompressed = []string{".png", ".jpg", ".jpeg", ".ogg", ".mp3", ".flac"}

// Shipped returns the files as the packed game will see them: without its walkthroughs.
func Shipped(files *bundle.Files) (*bundle.Files, error) {
	return files.Without(isTest)
}

// isTest spares Lua under tests/, because a game loads every script that it has.
func isTest(name string) bool {
	return path.Ext(name) == ".play" || name == "lang/"+locale.Pseudo+".po" || strings.HasPrefix(name, "tests/") && path.Ext(name) != ".lua"
}

// sizeOf returns the bytes in a game's files.
func sizeOf(files *bundle.Files) (size int64) {
	for _, name := range files.Names() {
		if file, err := files.File(name); err == nil {
			size += file.Size()
		}
	}
	return size
}

// writeArchive zips a game's files one by one, and tells read of each byte of them. Files that
// cannot be read are reported together.
func writeArchive(to, read io.Writer, files *bundle.Files) error {
	archive := zip.NewWriter(to)
	var problems diag.List
	for _, name := range files.Names() {
		file, err := files.File(name)
		if err != nil {
			return err
		}
		member, err := addMember(archive, name, 0o644, methodFor(file))
		if err == nil {
			err = file.CopyTo(io.MultiWriter(member, read))
		}
		if unreadable, ok := errors.AsType[*diag.Diagnostic](err); ok {
			problems = append(problems, unreadable)
		} else if err != nil {
			return err
		}
	}
	if problems != nil {
		return problems
	}
	return archive.Close()
}

// methodFor leaves alone what would not shrink, and a long WAV, which would be slow to start.
func methodFor(file *bundle.File) uint16 {
	ending := strings.ToLower(path.Ext(file.Name()))
	if slices.Contains(alreadyCompressed, ending) || ending == ".wav" && file.Size() > 1<<20 {
		return zip.Store
	}
	return zip.Deflate
}

func addMember(archive *zip.Writer, name string, mode fs.FileMode, method uint16) (io.Writer, error) {
	header := &zip.FileHeader{Name: name, Method: method, Modified: memberTime}
	header.SetMode(mode)
	return archive.CreateHeader(header)
}

// writeUpload zips an executable with its licence notices.
func (g Game) writeUpload(to io.Writer, target Target, executable io.Reader) error {
	archive := zip.NewWriter(to)
	// This one passes quickly over what does not shrink, which is most of a large game.
	archive.RegisterCompressor(zip.Deflate, func(w io.Writer) (io.WriteCloser, error) { return flate.NewWriter(w, 6) })
	member, err := addMember(archive, g.FileName(target), 0o755, zip.Deflate)
	if err == nil {
		_, err = io.Copy(member, executable)
	}
	if err == nil {
		member, err = addMember(archive, "LICENSES.txt", 0o644, zip.Deflate)
	}
	if err == nil {
		_, err = io.WriteString(member, Notices(g.Files))
	}
	if err != nil {
		return err
	}
	return archive.Close()
}
