package cli

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"tallow/core/bundle"
	"tallow/core/diag"
	"tallow/core/voice"
)

type voiceCommand struct {
	Game    string `arg:"" optional:"" default:"." help:"The game: a folder, its game.lua or a zip. Default: the current folder."`
	Lang    string `placeholder:"CODE" help:"The language of the recordings. Default: the game's own."`
	Output  string `short:"o" placeholder:"FILE.csv" help:"Write the script here, and not to stdout."`
	Scratch bool   `help:"Give each line that has no recording a placeholder, spoken by espeak-ng."`
}

func (*voiceCommand) Help() string {
	return `A line's recording is voice/CODE/ID.ogg, or .wav, .mp3 or .flac. Its status is missing or recorded.
A recording whose line has been reworded or removed is stale.

Examples:

  tallow voice mygame -o script.csv
  tallow voice mygame --lang fr -o fr.csv
  tallow voice mygame --scratch`
}

// A scripted game can list its lines.
type scripted interface {
	// Lines returns those that can be said, in the present language, and that language's code.
	Lines() (lines []voice.Line, language string)
}

func (c *voiceCommand) Run(a *app) error {
	if c.Output != "" && !strings.EqualFold(filepath.Ext(c.Output), ".csv") {
		return usageError("the script is a CSV file\nTry: tallow voice " + c.Game + " -o script.csv")
	}
	files, game, err := a.open(c.Game)
	if err != nil {
		return err
	}
	defer game.Close()
	source, ok := game.(scripted)
	if !ok {
		return errors.New("this engine cannot list a game's lines")
	}
	if err := game.SetLanguage(c.Lang); err != nil {
		return err
	}
	lines, language := source.Lines()
	earlier, _ := os.ReadFile(c.Output) // there may be none
	placeholder := func(name string) bool { return isPlaceholder(files, name) }
	rows := voice.Rows(lines, voice.Recordings(files.Names(), language), placeholder, bytes.NewReader(earlier))
	if c.Scratch {
		if rows, err = a.fillGaps(files, language, rows); err != nil {
			return err
		}
	}
	return c.write(a, rows)
}

func (c *voiceCommand) write(a *app, rows []voice.Row) error {
	count := map[voice.Status]int{}
	for _, row := range rows {
		count[row.Status]++
	}
	summary := fmt.Sprintf("%d recorded, %d missing, %d stale", count[voice.Recorded], count[voice.Missing], count[voice.Stale])
	if c.Output == "" && !c.Scratch {
		a.notice(summary)
		return voice.Write(a.out, rows)
	}
	if c.Output != "" {
		var script bytes.Buffer
		if err := cmp.Or(voice.Write(&script, rows), os.WriteFile(c.Output, script.Bytes(), 0o666)); err != nil {
			return diag.At(c.Output, 0, "cannot write the script: %v", cmp.Or(errors.Unwrap(err), err))
		}
		summary = c.Output + ": " + summary
	}
	fmt.Fprintln(a.out, summary)
	return nil
}

func isPlaceholder(files *bundle.Files, name string) bool {
	file, err := files.File(name)
	if err != nil || !strings.EqualFold(path.Ext(name), ".wav") {
		return false
	}
	data, _ := file.Fetch() // what cannot be read is for check to report
	return voice.IsPlaceholder(data)
}

// placeholderWarning tells of the placeholders that players would hear, or is nil.
func placeholderWarning(files *bundle.Files) *diag.Diagnostic {
	var found []string
	languages := map[string]bool{}
	for _, name := range files.Names() {
		if language := path.Base(path.Dir(name)); voice.IsRecording(name) && !languages[language] {
			languages[language] = true
			for _, played := range voice.Recordings(files.Names(), language) {
				if isPlaceholder(files, played) {
					found = append(found, played)
				}
			}
		}
	}
	if len(found) == 0 {
		return nil
	}
	return &diag.Diagnostic{
		File: slices.Min(found), Warning: true, Code: diag.CodeMissing,
		Message: fmt.Sprintf("players would hear a placeholder voice (%d in all)", len(found)),
		Hint:    "record the lines that tallow voice lists as missing, or delete their files",
	}
}
