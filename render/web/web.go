// Package web puts a game in a browser: as files for any static host, or from a server on the
// author's machine that follows edits.
//
// The page (in page/) fetches the player, which is package player compiled to WebAssembly, and lends it
// a canvas, input, sound and storage.
package web

import (
	"image"
	"io/fs"
	"maps"
	"slices"

	"tallow/core/bundle"
	"tallow/core/pack"
	"tallow/core/session"
	"tallow/render/web/internal/layout"
)

// sparePieces is how many of a host's files are left for the page, the player and the built-in sounds.
const sparePieces = 50

// A Site is what goes to a browser beside a game's own files.
type Site struct {
	Player pack.WebPlayer
	// Library holds the built-in sounds.
	Library fs.FS
	Title   string
	// Icon may be nil.
	Icon image.Image
}

// Files returns a published game, index.html first. It starts the game, to learn what is needed at the start.
func (s Site) Files(files *bundle.Files, load session.Loader) ([]pack.WebFile, error) {
	sounds, err := builtInSounds(s.Library)
	if err != nil {
		return nil, err
	}
	atStart, err := readBeforeTheTitle(files, load)
	if err != nil {
		return nil, err
	}
	e, err := plan{sounds: sounds, atStart: atStart, mostPieces: pack.MostWebFiles - sparePieces}.cut(files, nil)
	if err != nil {
		return nil, err
	}
	index, err := s.page(e, layout.Sitting{})
	if err != nil {
		return nil, err
	}
	site := []pack.WebFile{pack.WebFileOf("index.html", index), pack.WebFileOf(string(pieceName(s.Player.Program)), s.Player.Program)}
	for _, name := range slices.Sorted(maps.Keys(e.pieces)) {
		site = append(site, pack.WebFile{Name: string(name), WriteTo: e.pieces[name].writeTo})
	}
	return site, nil
}

func (s Site) page(e *edition, sitting layout.Sitting) ([]byte, error) {
	size := counter(len(s.Player.Program))
	for _, name := range []layout.Piece{e.Start, e.Listing} {
		if err := e.pieces[name].writeTo(&size); err != nil {
			return nil, err
		}
	}
	return page(s.Title, s.Icon, s.Player.Runtime, layout.Setup{
		Player: pieceName(s.Player.Program), StartBytes: int64(size), Version: e.Version, Sitting: sitting,
	})
}

type counter int64

func (c *counter) Write(data []byte) (int, error) {
	*c += counter(len(data))
	return len(data), nil
}
