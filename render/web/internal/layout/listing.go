package layout

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
)

// A Listing says where each file is.
type Listing struct {
	Game []File
	// Sounds are the built-in ones, which the player is built without.
	Sounds []File
}

// A File is a stretch of an unpacked piece.
type File struct {
	Name string
	// Digest stands for its contents.
	Digest       string
	Piece        Piece
	Offset, Size int64
}

const (
	gameFile, soundFile = "g", "s"
	fieldsOfFile        = 6
)

// Encode ends each field with a tab, and quotes the name. A browser takes far longer over JSON.
func (l Listing) Encode() (text []byte) {
	add := func(kind string, files []File) {
		for _, f := range files {
			text = fmt.Appendf(text, "%s\t%q\t%s\t%s\t%d\t%d\t", kind, f.Name, f.Digest, f.Piece, f.Offset, f.Size)
		}
	}
	add(gameFile, l.Game)
	add(soundFile, l.Sounds)
	return text
}

// DecodeListing reads what Encode wrote.
func DecodeListing(text []byte) (l Listing, err error) {
	fields := strings.Split(string(text), "\t")
	for ; len(fields) > fieldsOfFile; fields = fields[fieldsOfFile:] {
		name, nameErr := strconv.Unquote(fields[1])
		offset, offsetErr := strconv.ParseInt(fields[4], 10, 64)
		size, sizeErr := strconv.ParseInt(fields[5], 10, 64)
		if errors.Join(nameErr, offsetErr, sizeErr) != nil {
			break
		}
		if f := (File{name, fields[2], Piece(fields[3]), offset, size}); fields[0] == soundFile {
			l.Sounds = append(l.Sounds, f)
		} else {
			l.Game = append(l.Game, f)
		}
	}
	if len(fields) != 1 || fields[0] != "" {
		return Listing{}, errors.New("the list of the game's files is damaged")
	}
	return l, nil
}
