// Package save keeps a game's saves, options and error reports on a Shelf. It knows nothing of
// the world: a story is JSON that it stores and hands back.
package save

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"time"

	"tallow/core/diag"
	"tallow/core/textfile"
)

// Format is the number of the format that this release writes, and the highest that it reads.
const Format = 1

// maxSize is the largest save, in bytes, that is written or read.
const maxSize = 64 << 20

// A File is one save.
type File struct {
	Format int `json:"format"`
	// Game is the id of the game, and Version its version when it was saved.
	Game    string    `json:"game"`
	Version float64   `json:"version"`
	Saved   time.Time `json:"saved"`
	// Title describes the moment to the player.
	Title string `json:"title"`
	// Story is read back without spaces between its tokens.
	Story json.RawMessage `json:"story"`
	// Log is what had been said, or empty.
	Log json.RawMessage `json:"log,omitempty"`
	// Thumbnail is a PNG, or empty.
	Thumbnail []byte `json:"thumbnail,omitempty"`
	// Unknown holds the top-level keys that this release does not know. They are written back.
	Unknown map[string]json.RawMessage `json:"-"`
}

var fileKeys = []string{"format", "game", "version", "saved", "title", "story", "log", "thumbnail"}

// ReadFile reads the save at path, and changes nothing. One that is missing, damaged, newer than
// this release or not of the game gameID gives a *diag.Diagnostic with the reason.
func ReadFile(path, gameID string) (*File, error) {
	data, err := readLimited(path)
	return decodeRead(path, gameID, data, err)
}

// decodeRead takes the results of reading the file at path.
func decodeRead(path, gameID string, data []byte, err error) (*File, error) {
	if errors.Is(err, fs.ErrNotExist) {
		return nil, diag.At(path, 0, "there is no such save").WithCode(diag.CodeMissing)
	} else if err != nil {
		return nil, diag.At(path, 0, "the save cannot be read: %v", cause(err)).WithCode(diag.CodeDamagedSave)
	}
	return decode(path, data, gameID)
}

var errTooLarge = fmt.Errorf("it is larger than the limit of %d MB", maxSize>>20)

func decode(path string, data []byte, gameID string) (_ *File, err error) {
	defer func() { diag.Classify(err, diag.CodeDamagedSave) }()
	text, keys, problem := decodeObject(path, data)
	if problem != nil {
		problem.Message = "the save is damaged: " + problem.Message
		return nil, problem
	}
	// The format is judged first: a newer one may have changed any other key.
	var f File
	switch {
	case json.Unmarshal(keys["format"], &f.Format) != nil || f.Format < 1:
		return nil, diag.At(path, 0, `this is not a save, or it is damaged: it has no "format" number`)
	case f.Format > Format:
		return nil, diag.At(path, 0, "the save is from a newer release: it has format %d, and this one reads up to %d",
			f.Format, Format).WithHint("update the game to open it").WithCode(diag.CodeNewerSave)
	}
	if err := json.Unmarshal(text, &f); err != nil {
		return nil, diag.At(path, 0, "the save is damaged: %s", describeValueError(err))
	}
	switch {
	case f.Game != gameID:
		return nil, diag.At(path, 0, "the save belongs to another game: %.80q, not %q", f.Game, gameID).WithCode(diag.CodeForeignSave)
	case len(f.Story) == 0 || string(f.Story) == "null":
		return nil, diag.At(path, 0, `the save is damaged: it has no "story"`)
	}
	f.Story, f.Unknown = compact(f.Story), unknownKeys(keys, fileKeys)
	return &f, nil
}

func describeValueError(err error) string {
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return fmt.Sprintf("%q cannot be this %.40s", wrong.Field, wrong.Value)
	}
	return `"saved" is not a time, or "thumbnail" is not base64`
}

// decodeObject reads a JSON object from a file that an editor may have saved.
func decodeObject(path string, data []byte) ([]byte, map[string]json.RawMessage, *diag.Diagnostic) {
	decoded, err := textfile.Decode(path, data)
	if err != nil {
		return nil, nil, diag.At(path, 0, "it is not UTF-8 text")
	}
	text := []byte(decoded)
	if len(bytes.TrimSpace(text)) == 0 {
		return nil, nil, diag.At(path, 0, "it is empty")
	}
	var keys map[string]json.RawMessage
	err = json.Unmarshal(text, &keys)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		line := 1 + bytes.Count(text[:max(0, syntax.Offset-1)], []byte("\n"))
		return nil, nil, diag.At(path, line, "%v", syntax)
	} else if err != nil || keys == nil {
		return nil, nil, diag.At(path, 0, "it is not a JSON object")
	}
	return text, keys, nil
}

func cause(err error) error {
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		return pathError.Err
	}
	if linkError, ok := errors.AsType[*os.LinkError](err); ok {
		return linkError.Err
	}
	return err
}
