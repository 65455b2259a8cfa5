//go:build js

package player

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"tallow/core/diag"
	"tallow/core/phrase"
	"tallow/core/save"
	"tallow/core/session"
)

// A shelf is the browser's storage for the game of that id. It holds the desktop's files, as text.
type shelf string

func (s shelf) Read(name string) ([]byte, error) {
	text := host.Call("readStored", string(s), name)
	if text.IsNull() {
		return nil, fs.ErrNotExist
	}
	return []byte(text.String()), nil
}

// Write cannot fail: what the browser refuses is kept for the visit, and the page says so.
func (s shelf) Write(items ...save.Item) error {
	pairs := make([]any, len(items))
	for i, item := range items {
		pairs[i] = []any{item.Name, string(item.Data)}
	}
	host.Call("store", string(s), pairs)
	return nil
}

func (s shelf) all() []string { return decode[[]string](host.Call("listStored", string(s)).String()) }

func (s shelf) Names() []string {
	return slices.DeleteFunc(s.all(), func(name string) bool { return strings.Contains(name, "/") })
}

func (shelf) Place(name string) string {
	if name == "" {
		return "this browser"
	}
	return name
}

// An export is a StoredFile in panel.js.
type export struct {
	File  string `json:"file"`
	Label string `json:"label"`
	Text  string `json:"text"`
}

func (s *seat) shelf() shelf { return shelf(s.Story.World().Stage.ID) }

// listExports gives the page the saves, damaged ones too, and the error reports. outcome is shown with them.
func (s *seat) listExports(outcome string) {
	labels := map[string]string{}
	var files []string
	for _, slot := range s.Session.Store.List() {
		file := slot.Name + ".json"
		if files, labels[file] = append(files, file), slot.Name; slot.Err == nil {
			labels[file] += ": " + slot.File.Title + ", " + slot.File.Saved.Local().Format("2006-01-02 15:04")
		}
	}
	for _, file := range s.shelf().all() {
		if path.Ext(file) == ".play" || strings.Contains(file, ".json.kept-") && !strings.HasSuffix(file, ".bak.bak") {
			files, labels[file] = append(files, file), file
		}
	}
	exports := []export{}
	for _, file := range files {
		if data, err := s.shelf().Read(file); err == nil {
			exports = append(exports, export{File: file, Label: labels[file], Text: string(data)})
		}
	}
	host.Call("showSaves", string(s.shelf()), encode(exports), outcome)
}

// An upload is a Shelf that holds only the file that is being imported, under any name.
type upload struct {
	shelf
	data []byte
}

func (u upload) Read(string) ([]byte, error) { return u.data, nil }

// importSave stores a file under a name that no other save has, and returns what to tell the player.
func (s *seat) importSave(file string, data []byte) string {
	const plainName = "imported"
	imported, err := save.New(upload{data: data}, string(s.shelf())).Read(plainName)
	if err == nil {
		_, err = session.Moment(imported.Story)
	}
	if err != nil {
		return phrase.NotImported.In(s.Session.Translate, "{name}", file, "{reason}", s.Session.Why(err))
	}
	if imported.Unknown == nil {
		imported.Unknown = map[string]json.RawMessage{}
	}
	// An autosave would soon be written over, and not every file's name can be a save's.
	for _, stem := range []string{strings.TrimSuffix(file, ".json"), plainName} {
		if stem == session.AutosaveName {
			continue
		}
		name := s.unusedName(stem)
		if err = s.Session.Store.Write(name, imported); err == nil {
			return phrase.Imported.In(s.Session.Translate, "{name}", name)
		}
	}
	return diag.Detail(s.Session.Unsaved(err))
}

func (s *seat) unusedName(stem string) string {
	name := stem
	for n := 2; ; n++ {
		if _, err := s.shelf().Read(name + ".json"); errors.Is(err, fs.ErrNotExist) {
			return name
		}
		name = fmt.Sprint(stem, " ", n)
	}
}
