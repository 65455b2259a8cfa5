package bundle

import (
	"path"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"tallow/core/diag"
)

var (
	// "4913" is the file with which vim tests a folder.
	ignoredNames = []string{
		"__macosx", "thumbs.db", "desktop.ini", "node_modules", "4913", "tallow.options", "error-reports", "nohup.out",
	}
	ignoredEndings = []string{
		"~", ".bak", ".orig", ".rej", ".swp", ".swo", ".swx", ".tmp", ".kate-swp", ".crswap", "___jb_tmp___", "___jb_old___",
		".tiled-session", ".log", ".exe", ".zip",
	}
)

// Ignored reports whether a file or folder is left out of every game for its name alone: dot
// files, editors' backups, logs, archives and programs. The name has slashes.
func Ignored(name string) bool {
	for part := range strings.SplitSeq(strings.ToLower(name), "/") {
		if strings.HasPrefix(part, ".") || strings.HasPrefix(part, "#") && strings.HasSuffix(part, "#") ||
			slices.Contains(ignoredNames, part) ||
			slices.ContainsFunc(ignoredEndings, func(ending string) bool { return strings.HasSuffix(part, ending) }) {
			return true
		}
	}
	return false
}

// tidy also composes accents, which macOS stores apart from their letters.
func tidy(name string) string { return norm.NFC.String(path.Clean(name)) }

func leadsOutside(name string) bool {
	hasDrive := len(name) > 2 && name[1] == ':' && name[2] == '/'
	return hasDrive || path.IsAbs(name) || name == ".." || strings.HasPrefix(name, "../")
}

func (f *Files) explainMissing(name string) *diag.Diagnostic {
	clean := tidy(strings.ReplaceAll(name, `\`, "/"))
	switch {
	case name == "":
		return diag.At("", 0, "the file name is empty")
	case leadsOutside(clean):
		return diag.At(name, 0, "the path leads outside the game's folder").
			WithHint("copy the file into the game, and name it from the folder that holds game.lua")
	case f.Has(clean):
		return diag.At(name, 0, "a path takes forward slashes on every system").WithHint(`write "` + clean + `"`)
	case f.entries[clean].output:
		return diag.At(name, 0, "programs and saves are not part of a game")
	case clean != "." && Ignored(clean):
		return diag.At(name, 0, "dot files, backups, logs, archives and programs are not part of a game")
	}
	for part := clean; part != "."; part = path.Dir(part) {
		if reason, ok := f.unlisted[part]; ok {
			return diag.At(name, 0, "%v", reason).WithHint(cures[reason])
		}
	}
	for _, other := range f.names {
		if strings.EqualFold(other, clean) {
			return diag.At(name, 0, "the letter case differs from the file's name, which only some systems allow").
				WithHint(`write "` + other + `"`)
		}
		if clean == "." || strings.HasPrefix(other, clean+"/") {
			return diag.At(name, 0, "this is a folder, not a file")
		}
	}
	return diag.At(name, 0, "no such file in the game").WithHint(f.suggest(clean))
}

// suggest prefers a file of the same name in another folder or with another ending to a near spelling.
func (f *Files) suggest(name string) string {
	stem := func(name string) string { return strings.TrimSuffix(name, path.Ext(name)) }
	for _, other := range f.names {
		if path.Base(other) == path.Base(name) || stem(other) == stem(name) && path.Ext(other) != ".lua" {
			return `did you mean "` + other + `"?`
		}
	}
	return diag.Suggest(name, f.names)
}

func noMainFile(label string, names []string) *diag.Diagnostic {
	d := diag.At(label, 0, "there is no game.lua here")
	for _, name := range names {
		if lower := strings.ToLower(name); lower == mainFile || lower == mainFile+".txt" {
			return d.WithHint(`rename "` + name + `" to "game.lua"`)
		}
	}
	for _, name := range names {
		if path.Base(name) == mainFile {
			return d.WithHint(`there is one in "` + path.Dir(name) + `"`)
		}
	}
	return d.WithHint("`tallow new DIR` starts a game")
}
