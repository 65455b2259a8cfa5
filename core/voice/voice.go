// Package voice names the recordings of a game's lines, and writes the script for its actors.
package voice

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"path"
	"slices"
	"strings"

	"tallow/core/internal/lazy"
	"tallow/core/locale"
	"tallow/core/world"
)

// Folder holds a folder of recordings for each language.
const Folder = "voice"

// Anyone is the speaker of a line that could be said by any character.
const Anyone = "*"

// endings are those of recordings. Of two with one id, the earlier is played.
var endings = []string{".ogg", ".mp3", ".flac", ".wav"}

var notPlain = lazy.Regexp(`[^a-z0-9]+`)

// ID returns the name of a line's recording, without its ending. It depends only on the speaker
// and the original words, and is a safe file name.
func ID(line world.Script) string {
	const longestLabel = 24
	sum := sha256.Sum256([]byte(line.Speaker + "\x00" + line.Context + "\x00" + strings.Join(strings.Fields(line.Words), " ")))
	label := strings.Trim(notPlain().ReplaceAllString(strings.ToLower(Label(line.Speaker)), "-"), "-")
	return fmt.Sprintf("%s_%x", cmp.Or(label[:min(len(label), longestLabel)], "line"), sum[:5])
}

// Label returns what the script calls a speaker.
func Label(speaker string) string {
	if speaker == Anyone {
		return "anyone"
	}
	return cmp.Or(speaker, "narrator")
}

// IsRecording reports whether a game's file is one.
func IsRecording(name string) bool {
	return path.Dir(path.Dir(name)) == Folder && slices.Contains(endings, strings.ToLower(path.Ext(name)))
}

// Recordings returns the file to play for each id, among the names of a game's files.
func Recordings(names []string, language string) map[string]string {
	found, same := map[string]string{}, map[string]bool{}
	rank := func(name string) int { return slices.Index(endings, strings.ToLower(path.Ext(name))) }
	for _, name := range names {
		if !IsRecording(name) {
			continue
		}
		folder := path.Base(path.Dir(name))
		if _, known := same[folder]; !known {
			same[folder] = locale.Same(folder, language)
		}
		id := strings.ToLower(strings.TrimSuffix(path.Base(name), path.Ext(name)))
		if same[folder] && (found[id] == "" || rank(name) < rank(found[id])) {
			found[id] = name
		}
	}
	return found
}
