//go:build js

package player

import (
	"bytes"
	"io"
	"syscall/js"

	"tallow/core/bundle"
	"tallow/render/web/internal/layout"
)

// A remote is a game on its host. A file that two versions have in common is the same bundle.File in
// both, so an edit decodes only what has changed.
type remote struct {
	known  map[[2]string]*remoteFile
	sounds sounds
	// start is the piece that loading reads many files from. Holding it spares a turn of the page's loop for each.
	start     layout.Piece
	startData js.Value
}

type remoteFile struct {
	*bundle.File
	// place is from the latest listing, since a piece is renamed when any file in it changes.
	place layout.File
	game  *remote
}

func fetch(piece layout.Piece) (js.Value, error) { return await(host.Call("fetch", string(piece))) }

func bytesOf(array js.Value) []byte {
	data := make([]byte, array.Length())
	js.CopyBytesToGo(data, array)
	return data
}

func (r *remote) piece(name layout.Piece) (js.Value, error) {
	if name == r.start && r.startData.Truthy() {
		return r.startData, nil
	}
	data, err := fetch(name)
	if err == nil && name == r.start {
		r.startData = data
	}
	return data, err
}

func (f *remoteFile) open() (io.ReadCloser, error) {
	place := f.place
	piece, err := f.game.piece(place.Piece)
	if err != nil {
		return nil, err
	}
	return io.NopCloser(bytes.NewReader(bytesOf(piece.Call("subarray", place.Offset, place.Offset+place.Size)))), nil
}

// open fetches only the listing. Reading a file waits until it has come.
func (r *remote) open(version layout.Version) (*bundle.Files, error) {
	text, err := fetch(version.Listing)
	if err != nil {
		return nil, err
	}
	listing, err := layout.DecodeListing(bytesOf(text))
	if err != nil {
		return nil, err
	}
	before := r.known
	r.known, r.start, r.startData = map[[2]string]*remoteFile{}, version.Start, js.Undefined()
	filesAt := func(places []layout.File) (files []*bundle.File) {
		for _, place := range places {
			key := [2]string{place.Name, place.Digest}
			file := before[key]
			if file == nil {
				file = &remoteFile{game: r}
				file.File = bundle.NewFile(place.Name, place.Size, file.open)
			}
			file.place, r.known[key], files = place, file, append(files, file.File)
		}
		return files
	}
	r.sounds.setBuiltIn(filesAt(listing.Sounds))
	return bundle.Of(filesAt(listing.Game))
}
