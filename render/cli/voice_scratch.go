package cli

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"

	"tallow/core/bundle"
	"tallow/core/diag"
	"tallow/core/voice"
)

// scratchVoices are espeak-ng's variants, which the speakers take in turn.
var scratchVoices = []string{"m3", "f2", "m1", "f4", "m7", "f1", "m2", "f3", "m4", "f5", "m6", "croak"}

// fillGaps makes a placeholder for each row that has no file, and deletes those that no line has.
// It returns the rows that are left.
func (a *app) fillGaps(files *bundle.Files, language string, rows []voice.Row) ([]voice.Row, error) {
	if files.Dir() == "" {
		return nil, diag.At("", 0, "a zipped game cannot be changed").WithHint("unpack it, and use the folder")
	}
	espeak, err := exec.LookPath("espeak-ng")
	if err != nil {
		return nil, diag.At("", 0, "placeholder voices need espeak-ng").WithHint("install it, as with: apt-get install espeak-ng")
	}
	folder := filepath.Join(files.Dir(), voice.Folder, language)
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return nil, err
	}
	accent, made := espeakLanguage(espeak, language), 0
	speakers, progress := map[string]int{}, newBar(a.err)
	var kept []voice.Row
	for i, row := range rows {
		if _, cast := speakers[row.Speaker]; !cast {
			speakers[row.Speaker] = len(speakers)
		}
		if row.Status == voice.Stale && isPlaceholder(files, row.File) {
			err = os.Remove(filepath.Join(files.Dir(), row.File))
		} else if kept = append(kept, row); row.File == "" {
			progress.show(fmt.Sprintf("Speaking line %d of %d...", i+1, len(rows)))
			err = speak(espeak, accent, speakers[row.Speaker], row.Text, filepath.Join(folder, row.ID+".wav"))
			made++
		}
		if err != nil {
			break
		}
	}
	if progress.show(""); err == nil {
		fmt.Fprintf(a.out, "%s/%s: %d placeholders made\n", voice.Folder, language, made)
	}
	return kept, err
}

// espeakLanguage returns the nearest that espeak-ng has to a language, or English.
func espeakLanguage(espeak, code string) string {
	full := strings.ToLower(strings.ReplaceAll(code, "_", "-"))
	base, _, _ := strings.Cut(full, "-")
	for _, candidate := range []string{full, base} {
		if exec.Command(espeak, "-q", "-v", candidate, "").Run() == nil {
			return candidate
		}
	}
	return "en"
}

var braces = strings.NewReplacer("{", "", "}", "", "[[", "", "]]", "")

func speak(espeak, language string, speaker int, text, file string) error {
	pitch := 50 + []int{0, 18, -18, 34, -34}[speaker/len(scratchVoices)%5]
	command := exec.Command(espeak, "--stdin", "--stdout", "-b", "1", "-p", strconv.Itoa(pitch), "-v", language+"+"+scratchVoices[speaker%len(scratchVoices)])
	command.Stdin = strings.NewReader(braces.Replace(text) + "\n")
	wav, err := command.Output()
	if err == nil {
		wav, err = voice.Placeholder(wav)
	}
	if err != nil {
		return diag.At(file, 0, "espeak-ng could not say %.40q: %v", text, err)
	}
	return os.WriteFile(file, wav, 0o666)
}
