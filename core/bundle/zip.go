package bundle

import (
	"archive/zip"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"

	"tallow/core/diag"
)

const encryptedFlag = 1

// openZip judges an archive by its directory alone. That is safe because archive/zip fails any
// file that runs past its declared size.
func openZip(label string, r io.ReaderAt, size int64) (*Files, error) {
	archive, err := zip.NewReader(r, size)
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) {
		return nil, diag.At(label, 0, "the zip is damaged or cut short").WithHint("download or make it again")
	}
	members, err := gameMembers(archive.File)
	if err != nil {
		return nil, diag.At(label, 0, "%v", err)
	}
	f, top := newFiles(""), topFolder(members)
	f.entries, f.names = make(map[string]entry, len(members)), make([]string, 0, len(members))
	for _, m := range members {
		name, file := strings.TrimPrefix(m.name, top), m.file
		f.add(name, entry{File: &File{name: name, size: int64(file.UncompressedSize64), open: func() (io.ReadCloser, error) { return openMember(file) }}})
		if len(f.entries) < len(f.names) {
			return nil, diag.At(label, 0, "the zip holds %q twice", m.name)
		}
		if file.Mode()&fs.ModeSymlink != 0 {
			f.unlisted[name] = errZippedLink
		}
	}
	return f.finish(label)
}

// A zippedFile is a member of an archive, with its tidy name.
type zippedFile struct {
	name string
	file *zip.File
}

// gameMembers keeps the archive's order, which most often is that of the names.
func gameMembers(all []*zip.File) ([]zippedFile, error) {
	members, total := make([]zippedFile, 0, min(len(all), maxFiles)), uint64(0)
	for _, member := range all {
		raw := memberName(member)
		name := tidy(raw)
		if leadsOutside(name) || strings.Contains("/"+raw+"/", "/../") {
			return nil, fmt.Errorf("the zip holds %q, a path that leads outside the game", raw)
		}
		if member.UncompressedSize64 > MaxFileSize {
			return nil, fmt.Errorf("%q unpacks to more than the limit of %d MB for one file", name, MaxFileSize>>20)
		}
		if total += member.UncompressedSize64; total > maxTotalSize {
			return nil, errGameTooLarge
		}
		switch {
		case strings.HasSuffix(raw, "/") || Ignored(name):
			continue
		case member.Flags&encryptedFlag != 0:
			return nil, errors.New("the zip needs a password; make it again without one")
		case len(members) == maxFiles:
			return nil, errTooManyFiles
		}
		members = append(members, zippedFile{name, member})
	}
	return members, nil
}

// memberName allows for Windows' tools, which write backslashes and the DOS code page.
func memberName(member *zip.File) string {
	name := member.Name
	if !utf8.ValidString(name) {
		name, _ = charmap.CodePage437.NewDecoder().String(name) // Every byte has a character.
	}
	return strings.ReplaceAll(name, `\`, "/")
}

// topFolder returns the folder, with its slash, that holds every member, or "".
func topFolder(members []zippedFile) string {
	top := ""
	for _, m := range members {
		first, _, nested := strings.Cut(m.name, "/")
		if !nested || top != "" && top != first+"/" {
			return ""
		}
		top = first + "/"
	}
	return top
}

var errDamagedMember = errors.New("the file is damaged in the zip")

func openMember(member *zip.File) (io.ReadCloser, error) {
	if member.Mode()&fs.ModeSymlink != 0 {
		return nil, errZippedLink
	}
	r, err := member.Open()
	switch {
	case errors.Is(err, zip.ErrAlgorithm):
		return nil, errors.New(`the zip uses an unusual kind of compression; make it again with "deflate"`)
	case err != nil:
		return nil, errDamagedMember
	}
	return memberReader{r}, nil
}

// A memberReader puts the errors of unpacking in plain words.
type memberReader struct{ io.ReadCloser }

func (m memberReader) Read(data []byte) (int, error) {
	n, err := m.ReadCloser.Read(data)
	if err != nil && !errors.Is(err, io.EOF) {
		err = errDamagedMember
	}
	return n, err
}
