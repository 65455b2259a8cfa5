package pack

import (
	"archive/zip"
	"bytes"
	"io/fs"
	"path"
	"slices"
	"strings"
	"time"

	"tallow/core/bundle"
	"tallow/core/diag"
)

// Every member has this time, so that packing again gives the same bytes.
var memberTime = time.Date(2020, time.January, 1, 0, 0, 0, 0, time.UTC)

var alreadyCompressed = []string{".png", ".ogg", ".mp3"}

type member struct {
	name string
	data []byte
	mode fs.FileMode
}

// Shipped returns the files as the packed game will see them: without its walkthroughs.
func Shipped(files *bundle.Files) (*bundle.Files, error) {
	return files.Without(isTest)
}

// isTest spares Lua under tests/, because a game loads every script that it has.
func isTest(name string) bool {
	return path.Ext(name) == ".play" || strings.HasPrefix(name, "tests/") && path.Ext(name) != ".lua"
}

func archiveOf(files *bundle.Files) ([]byte, error) {
	var members []member
	var problems diag.List
	for _, name := range files.Names() {
		data, err := files.Read(name)
		problems = append(problems, diag.From(err)...)
		members = append(members, member{name, data, 0o644})
	}
	if problems != nil {
		return nil, problems
	}
	return zipOf(members)
}

func zipOf(members []member) ([]byte, error) {
	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	for _, m := range members {
		header := &zip.FileHeader{Name: m.name, Method: zip.Deflate, Modified: memberTime}
		if slices.Contains(alreadyCompressed, path.Ext(m.name)) {
			header.Method = zip.Store
		}
		header.SetMode(m.mode)
		w, err := archive.CreateHeader(header)
		if err != nil {
			return nil, err
		}
		if _, err := w.Write(m.data); err != nil {
			return nil, err
		}
	}
	err := archive.Close()
	return out.Bytes(), err
}
