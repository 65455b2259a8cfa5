package pack

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"

	"tallow/core/diag"
)

// Web is the target of a game that plays in a browser.
const Web Target = "web"

// MostWebFiles is how many files itch.io takes in one upload.
const MostWebFiles = 1000

// A hostLimits is what a host takes, in files and unpacked bytes.
type hostLimits struct {
	files           int
	total, eachFile int64
}

var itchLimits = hostLimits{files: MostWebFiles, total: 500e6, eachFile: 200e6}

const whereToGetWebPlayer = "a release archive has it: keep it in the same folder as tallow; in a source checkout, `make build` builds it"

// A WebPlayer is the engine as a browser runs it.
type WebPlayer struct {
	// Program is gzipped WebAssembly, and Runtime the script from the Go release that compiled it.
	Program, Runtime []byte
}

func webPlayerPath(self string) string { return playerPath(self, Web) + ".tar" }

// FindWebPlayer returns the player that lies beside self, the path of the running tallow.
func FindWebPlayer(self string) (WebPlayer, error) {
	if resolved, err := filepath.EvalSymlinks(self); err == nil {
		self = resolved
	}
	place := webPlayerPath(self)
	data, err := os.ReadFile(place)
	if errors.Is(err, fs.ErrNotExist) {
		return WebPlayer{}, diag.At("", 0, "a browser needs the player %s, which is missing", place).WithHint(whereToGetWebPlayer)
	} else if err != nil {
		return WebPlayer{}, diag.At("", 0, "the player cannot be read: %v", err)
	}
	members, archive := map[string][]byte{}, tar.NewReader(bytes.NewReader(data))
	for header, err := archive.Next(); err == nil; header, err = archive.Next() {
		if member, err := io.ReadAll(archive); err == nil {
			members[header.Name] = member
		}
	}
	player := WebPlayer{Program: members["player.wasm.gz"], Runtime: members["wasm_exec.js"]}
	if _, err := gzip.NewReader(bytes.NewReader(player.Program)); err != nil || len(player.Runtime) == 0 {
		return WebPlayer{}, diag.At(place, 0, "this is not a whole player for a browser").WithHint(whereToGetWebPlayer)
	}
	return player, nil
}

// A WebFile is one file on a web host.
type WebFile struct {
	Name    string
	WriteTo func(io.Writer) error
}

// WebFileOf returns a file that holds data.
func WebFileOf(name string, data []byte) WebFile {
	return WebFile{Name: name, WriteTo: func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	}}
}

// WriteWeb writes a zip of a site and its licence notices, as Write does. It returns the zip's size,
// and a warning for each of itch.io's limits that it passes, since other hosts may take it.
func (g Game) WriteWeb(place string, site []WebFile) (size int64, warnings diag.List, err error) {
	site = append(site[:len(site):len(site)], WebFileOf("LICENSES.txt", []byte(Notices(g.Files))))
	sizes := make([]int64, len(site))
	err = g.replace(place, func(file *os.File) error {
		archive := zip.NewWriter(file)
		for i, f := range site {
			method := zip.Deflate
			if path.Ext(f.Name) == ".bin" {
				method = zip.Store
			}
			member, err := addMember(archive, f.Name, 0o644, method)
			if err == nil {
				err = f.WriteTo(measured{member, &sizes[i]})
			}
			if err != nil {
				return err
			}
		}
		err := archive.Close()
		size, _ = file.Seek(0, io.SeekCurrent) // It only serves a message.
		return err
	})
	return size, itchLimits.passed(place, sizes), err
}

// A measured writer adds up what goes through it.
type measured struct {
	to   io.Writer
	size *int64
}

func (m measured) Write(data []byte) (int, error) {
	*m.size += int64(len(data))
	return m.to.Write(data)
}

func (l hostLimits) passed(place string, sizes []int64) (warnings diag.List) {
	var total, largest int64
	for _, size := range sizes {
		total, largest = total+size, max(largest, size)
	}
	warn := func(passed bool, format string, args ...any) {
		if passed {
			warnings = append(warnings, &diag.Diagnostic{
				File: place, Warning: true, Message: "itch.io will refuse it: " + fmt.Sprintf(format, args...),
				Hint: "Ogg and JPEG files are far smaller than WAV and PNG; another host may also take it as it is",
			})
		}
	}
	megabytes := func(size int64) int64 { return (size + 1e6 - 1) / 1e6 }
	warn(len(sizes) > l.files, "it holds %d files, and the limit is %d", len(sizes), l.files)
	warn(total > l.total, "it unpacks to %d MB, and the limit is %d MB", megabytes(total), megabytes(l.total))
	warn(largest > l.eachFile, "one of its files has %d MB, and the limit is %d MB", megabytes(largest), megabytes(l.eachFile))
	return warnings
}
