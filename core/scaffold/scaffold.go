// Package scaffold writes a new game's folder.
package scaffold

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"tallow/core/diag"
)

const definitionsFolder = ".tallow"

const editorSettings = `{
  "runtime.version": "Lua 5.1",
  "runtime.builtin": { "io": "disable", "os": "disable", "debug": "disable", "coroutine": "disable" },
  "workspace.library": ["` + definitionsFolder + `"],
  "workspace.checkThirdParty": false
}
`

// Write copies template into dir, named after the folder, with the editor's definitions in dot files.
// If any file is in the way it writes nothing.
func Write(dir string, template, definitions fs.FS) error {
	files := map[string]string{".luarc.json": editorSettings}
	full, err := filepath.Abs(dir)
	if err := errors.Join(err, collect(files, "", template), collect(files, definitionsFolder+"/", definitions)); err != nil {
		return err
	}
	title := norm.NFC.String(strings.ToValidUTF8(filepath.Base(full), "?"))
	files["game.lua"] = strings.NewReplacer(`"my_game"`, quote(idOf(title)), `"My Game"`, quote(title)).Replace(files["game.lua"])
	names := slices.Sorted(maps.Keys(files))
	for _, name := range append([]string{"game.lua"}, names...) {
		path := filepath.Join(dir, name)
		if _, err := os.Lstat(path); err == nil {
			return diag.At(path, 0, "it already exists, so nothing was written").WithHint("choose a new or empty folder")
		} else if !errors.Is(err, fs.ErrNotExist) {
			return diag.At(dir, 0, "cannot write a game here: %v", errors.Unwrap(err))
		}
	}
	for _, name := range names {
		if err := create(filepath.Join(dir, name), files[name]); err != nil {
			return diag.At(dir, 0, "cannot write a game here: %v", err)
		}
	}
	return nil
}

func collect(files map[string]string, prefix string, from fs.FS) error {
	return fs.WalkDir(from, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := fs.ReadFile(from, name)
		files[prefix+name] = string(data)
		return err
	})
}

func create(path, text string) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	_, err = file.WriteString(text)
	return errors.Join(err, file.Close())
}

func idOf(title string) string {
	words := strings.FieldsFunc(strings.ToLower(title), func(r rune) bool {
		return !unicode.In(r, unicode.Letter, unicode.Mark, unicode.Digit)
	})
	if len(words) == 0 {
		return "my_game"
	}
	return strings.Join(words, "_")
}

// quote returns text as a Lua string.
func quote(text string) string {
	var quoted strings.Builder
	for _, r := range text {
		switch {
		case r == '"' || r == '\\':
			quoted.WriteString(`\` + string(r))
		case r < ' ':
			fmt.Fprintf(&quoted, `\%03d`, r)
		default:
			quoted.WriteRune(r)
		}
	}
	return `"` + quoted.String() + `"`
}
