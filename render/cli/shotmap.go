package cli

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"tallow/core/diag"
	"tallow/core/scene"
	"tallow/core/tiled"
)

// isMap reports whether a command's argument names a Tiled map rather than a game.
func isMap(name string) bool {
	if info, err := os.Stat(name); err == nil && info.IsDir() {
		return false
	}
	return slices.Contains([]string{".tmx", ".tmj", ".json", ".xml", ".tsx", ".tsj"}, strings.ToLower(filepath.Ext(name)))
}

// mapFrame returns the picture of a Tiled map, whose files may be anywhere.
func mapFrame(name string, warn func(error)) (*scene.Frame, error) {
	kept := map[string][]byte{} // so that an image is decoded once, however often it is named
	m, err := tiled.Load(func(name string) (data []byte, err error) {
		if info, err := os.Stat(name); err == nil && !info.Mode().IsRegular() {
			return nil, diag.At(name, 0, "it is not a plain file")
		}
		if kept[name] == nil {
			kept[name], err = readFile(name)
		}
		if err != nil {
			return nil, diag.At(name, 0, "%s", strings.TrimPrefix(diag.From(err)[0].Message, "cannot read it: "))
		}
		return kept[name], nil
	}, filepath.ToSlash(name))
	if err != nil {
		return nil, err
	}
	for _, warning := range m.Warnings {
		warn(warning)
	}
	frame, err := m.Frame()
	if err != nil {
		return nil, diag.At(name, 0, "%v", err)
	}
	return frame, nil
}
