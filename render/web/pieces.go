package web

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"encoding/hex"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"

	"tallow/core/bundle"
	"tallow/render/web/internal/layout"
)

var (
	compressedEndings = []string{".png", ".jpg", ".jpeg", ".gif", ".ogg", ".mp3", ".flac", ".opus"}
	// Scripts, maps and catalogues are small, and most are read at once.
	textEndings = []string{".lua", ".po", ".json", ".tmx", ".tsx", ".tx", ".tmj", ".tsj", ".tj", ".txt", ".play"}
)

func endsIn(endings []string, file *bundle.File) bool {
	return slices.Contains(endings, strings.ToLower(path.Ext(file.Name())))
}

// A piece is the files that are fetched together.
type piece []*bundle.File

// writeTo gzips even what does not shrink, since the checksum shows a download that went wrong.
func (p piece) writeTo(w io.Writer) error {
	level := gzip.NoCompression
	if slices.ContainsFunc(p, func(file *bundle.File) bool { return !endsIn(compressedEndings, file) }) {
		level = gzip.DefaultCompression
	}
	zipper, err := gzip.NewWriterLevel(w, level)
	if err != nil {
		return err
	}
	for _, file := range p {
		if err := file.CopyTo(zipper); err != nil {
			return err
		}
	}
	return zipper.Close()
}

func fileOf(name string, data []byte) *bundle.File {
	return bundle.NewFile(name, int64(len(data)), func() (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(data)), nil })
}

func shortDigest(sum []byte) string { return hex.EncodeToString(sum[:10]) }

// pieceName ends in .bin, because some hosts unpack a .gz on the way and some refuse other endings.
func pieceName(contents []byte) layout.Piece {
	sum := sha256.Sum256(contents)
	return layout.Piece("data/" + shortDigest(sum[:]) + ".bin")
}

// An edition is one version of a game, cut into pieces.
type edition struct {
	layout.Version
	pieces map[layout.Piece]piece
	// digests spare the next edition from reading what has not changed.
	digests, earlier map[*bundle.File]string
}

// A plan says how to cut a game.
type plan struct {
	sounds []*bundle.File
	// atStart has the files that loading is known to read.
	atStart map[string]bool
	// mostPieces, if not zero, is kept to by putting neighbouring files together.
	mostPieces int
	// lenient leaves out a file that cannot be read, which matters only if the game uses it.
	lenient bool
}

// builtInSounds reads the files in sounds, which has their names in the library.
func builtInSounds(library fs.FS) (sounds []*bundle.File, err error) {
	names, err := fs.Glob(library, "sounds/*.wav")
	for _, name := range names {
		data, err := fs.ReadFile(library, name)
		if err != nil {
			return nil, err
		}
		sounds = append(sounds, fileOf(name, data))
	}
	return sounds, err
}

// cut makes an edition of files. before may be nil.
func (p plan) cut(files *bundle.Files, before *edition) (*edition, error) {
	e := &edition{pieces: map[layout.Piece]piece{}, digests: map[*bundle.File]string{}}
	if before != nil {
		e.earlier = before.digests
	}
	var start, later piece
	for _, name := range files.Names() {
		file, err := files.File(name)
		if err == nil {
			err = e.digest(file)
		}
		switch {
		case err != nil && p.lenient && name != "game.lua":
		case err != nil:
			return nil, err
		case p.atStart[name] || endsIn(textEndings, file):
			start = append(start, file)
		default:
			later = append(later, file)
		}
	}
	together := 1
	if p.mostPieces > 0 {
		together = max((len(later)+p.mostPieces-1)/p.mostPieces, 1)
	}
	for _, sound := range p.sounds {
		if err := e.digest(sound); err != nil {
			return nil, err
		}
	}
	listing := layout.Listing{
		Game:   e.add(slices.AppendSeq([]piece{start}, slices.Chunk(later, together))),
		Sounds: e.add(slices.Collect(slices.Chunk(piece(p.sounds), 1))),
	}
	text := listing.Encode()
	e.Start, e.Listing, e.earlier = listing.Game[0].Piece, pieceName(text), nil
	e.pieces[e.Listing] = piece{fileOf("listing", text)}
	return e, nil
}

// add returns the places of the pieces' files, which have been digested.
func (e *edition) add(pieces []piece) (places []layout.File) {
	for _, p := range pieces {
		var digests []byte
		first, offset := len(places), int64(0)
		for _, file := range p {
			digest := e.digests[file]
			places = append(places, layout.File{Name: file.Name(), Digest: digest, Offset: offset, Size: file.Size()})
			digests, offset = append(digests, digest...), offset+file.Size()
		}
		name := pieceName(digests)
		for i := range p {
			places[first+i].Piece = name
		}
		e.pieces[name] = p
	}
	return places
}

func (e *edition) digest(file *bundle.File) error {
	digest, known := e.earlier[file]
	if !known {
		hash := sha256.New()
		if err := file.CopyTo(hash); err != nil {
			return err
		}
		digest = shortDigest(hash.Sum(nil))
	}
	e.digests[file] = digest
	return nil
}
