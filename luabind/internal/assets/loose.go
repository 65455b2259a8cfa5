package assets

import (
	"fmt"
	"path"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"tallow/core/diag"
	"tallow/luabind/internal/host"
)

// A looseFolder is one whose files need no declaration: each is known by its bare name.
type looseFolder struct {
	name, kind string
	// endings are those that are read. Of two files with one name, the first in the alphabet counts.
	endings []string
	// cure says what to do with a file of another kind, and cures the same by ending.
	cure  string
	cures map[string]string
}

const exportSheet = "in Aseprite, use File > Export Sprite Sheet with JSON Data, and save both files beside it"

var (
	spriteFolder = looseFolder{
		"sprites", "sprite", []string{".png", ".gif", ".jpg", ".jpeg"}, "save it as PNG, GIF or JPEG",
		map[string]string{".aseprite": exportSheet, ".ase": exportSheet, ".json": "give it the same name as its image, or declare it with file ="},
	}
	soundFolder = looseFolder{"sounds", "sound", []string{".ogg", ".wav", ".mp3", ".flac"}, "convert it to Ogg Vorbis, WAV, MP3 or FLAC", nil}
	// paperwork may lie in either folder without being meant as a picture or a sound.
	paperwork = []string{"", ".lua", ".txt", ".md", ".html", ".pdf", ".url", ".csv", ".license", ".tsx", ".tsj", ".tmx", ".tmj", ".tx"}
)

// splitName returns a file's name without its folder, as its stem and its ending in lower case.
func splitName(name string) (stem, ending string) {
	return strings.TrimSuffix(path.Base(name), path.Ext(name)), strings.ToLower(path.Ext(name))
}

func withoutEnding(name string) string { return strings.TrimSuffix(name, path.Ext(name)) }

func (f *looseFolder) reads(name string) bool {
	return slices.Contains(f.endings, strings.ToLower(path.Ext(name))) && !strings.Contains(name[len(f.name)+1:], "/")
}

// namedFiles returns the files that declarations name, without their endings.
func namedFiles(declared map[string]host.Record) map[string]bool {
	named := map[string]bool{}
	for _, r := range declared {
		if file, given := r.Field("file").(lua.LString); given {
			named[withoutEnding(path.Clean(string(file)))] = true
		}
	}
	return named
}

// findLooseSprites passes over a file if the game draws a sprite of its name, or uses it under another.
func (s *Store) findLooseSprites() {
	named := namedFiles(s.sprites)
	for _, name := range s.Files.Under(spriteFolder.name) {
		if !spriteFolder.reads(name) || named[withoutEnding(name)] {
			continue
		}
		if sheet := withoutEnding(name) + ".json"; s.Files.Has(sheet) {
			name = sheet
		}
		id, _ := splitName(name)
		r, declared := s.sprites[id]
		if !declared || !s.isOwn(r) {
			r = s.assetRecord("sprite", id, name, 0)
			s.sprites[id] = r
		}
		if r.Field("file") == lua.LNil && !hasRows(r) {
			r.Spec().RawSetString("file", lua.LString(name))
		}
	}
}

// findLooseSounds makes no declarations, as there may be many thousands.
func (s *Store) findLooseSounds() {
	named := namedFiles(s.sounds)
	for _, name := range s.Files.Under(soundFolder.name) {
		if !soundFolder.reads(name) || named[withoutEnding(name)] {
			continue
		}
		id, _ := splitName(name)
		r, declared := s.sounds[id]
		if declared && !s.isOwn(r) {
			delete(s.sounds, id)
		} else if s.soundFiles[id] != nil || declared && r.Field("file") != lua.LNil {
			continue
		}
		s.Note(s.useSoundFile(id, name))
	}
}

// whyUnread returns the cause and the cure for a file in the folder that is not read by its name.
func (f *looseFolder) whyUnread(name string) (cause, cure string) {
	id, ending := splitName(name)
	if slices.Contains(f.endings, ending) {
		return "only the files directly in " + f.name + "/ go by their names", fmt.Sprintf("move it there, or write %s %q { file = %q }", f.kind, id, name)
	}
	if cure = f.cures[ending]; cure == "" {
		cure = f.cure
	}
	if ending == ".json" {
		return "a sheet goes by its name only beside an image of the same name", cure
	}
	return fmt.Sprintf("a %s cannot be read from a %s file", f.kind, ending), cure
}

// hintFor returns the hint for a missing id if a file of that name is passed over, or "".
func (s *Store) hintFor(folder *looseFolder, id string) string {
	for _, name := range s.Files.Under(folder.name) {
		if stem, ending := splitName(name); stem == id && !folder.reads(name) && !slices.Contains(paperwork, ending) {
			cause, cure := folder.whyUnread(name)
			return fmt.Sprintf("there is %s, but %s; %s", name, cause, cure)
		}
	}
	return ""
}

// warnOfUnreadFormats spares a file that has a readable one of the same name beside it: that is its source.
func (s *Store) warnOfUnreadFormats() {
	for folder, declared := range map[*looseFolder]map[string]host.Record{&spriteFolder: s.sprites, &soundFolder: s.sounds} {
		names, usable := s.Files.Under(folder.name), namedFiles(declared)
		for _, name := range names {
			if _, ending := splitName(name); slices.Contains(folder.endings, ending) {
				usable[withoutEnding(name)] = true
			}
		}
		for _, name := range names {
			if _, ending := splitName(name); !usable[withoutEnding(name)] && !s.counted[name] && !slices.Contains(paperwork, ending) {
				cause, cure := folder.whyUnread(name)
				s.Note(&diag.Diagnostic{File: name, Warning: true, Code: diag.CodeUnused, Message: "it is not used: " + cause, Hint: cure})
			}
		}
	}
}
