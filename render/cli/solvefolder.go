package cli

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"tallow/core/diag"
	"tallow/core/save"
	"tallow/core/solve"
	"tallow/core/solve/moves"
	"tallow/render/terminal"
)

// A solvedSave is the answer for one save of a folder.
type solvedSave struct {
	Save        string    `json:"save"`
	Diagnostics diag.List `json:"diagnostics,omitempty"`
	*solve.Report
}

// fromFolder reports whether --from means a folder. A bare word that is also a save's name means the save.
func (c *solveCommand) fromFolder(game moves.Game) bool {
	if info, err := os.Stat(c.From); err != nil || !info.IsDir() {
		return false
	}
	_, err := save.Open(c.Saves, game.Stage().ID).Read(c.From)
	return err != nil
}

// savesIn lists the .json files in and below a folder, but for hidden ones.
func savesIn(folder string) (paths []string, err error) {
	err = fs.WalkDir(os.DirFS(folder), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case name != "." && entry.IsDir() && strings.HasPrefix(entry.Name(), "."):
			return fs.SkipDir
		case !entry.IsDir() && strings.EqualFold(filepath.Ext(name), ".json") && entry.Name()[0] != '.':
			paths = append(paths, filepath.Join(folder, name))
		}
		return nil
	})
	if err == nil && paths == nil {
		err = diag.At(folder, 0, "there is no save in this folder").WithHint("a save is a .json file")
	}
	return paths, err
}

// solveFolder tries each save in turn. The verdict is the worst of theirs.
func (c *solveCommand) solveFolder(ctx context.Context, a *app, game moves.Game) error {
	if c.Play != "" || c.Graph != "" {
		return usageError("--play and --graph need one save, not a folder")
	}
	paths, err := savesIn(c.From)
	if err != nil {
		return c.fail(a, err)
	}
	var saves []solvedSave
	worst, counts := solve.Proved, map[solve.Verdict]int{}
	for _, path := range paths {
		one := solvedSave{Save: path}
		if one.Report, err = c.solve(ctx, a, game, path); err != nil {
			one.Report, one.Diagnostics = &solve.Report{Verdict: verdictError}, diag.From(err)
		}
		if worst == solve.Proved || worst == solve.Inconclusive && one.Verdict != solve.Proved {
			worst = one.Verdict
		}
		counts[one.Verdict]++
		if saves = append(saves, one); !c.JSON {
			one.print(a)
		}
	}
	if c.JSON {
		return errors.Join(a.printJSON(map[string]any{"verdict": worst, "saves": saves}), statusOf(worst))
	}
	var tally []string
	for _, verdict := range slices.Sorted(maps.Keys(counts)) {
		tally = append(tally, fmt.Sprint(counts[verdict], " ", verdict))
	}
	fmt.Fprintf(a.out, "\n%s: %s\n", plural(len(saves), "save"), strings.Join(tally, ", "))
	return statusOf(worst)
}

func (s solvedSave) print(a *app) {
	line := s.Headline()
	if s.Diagnostics != nil {
		line = "error: " + s.Diagnostics[0].Message
	}
	fmt.Fprintf(a.out, "%s: %s\n", terminal.Printable(s.Save), paint(a.out, colourOf(s.Verdict), terminal.Printable(line)))
	if len(s.Faults) > 0 && s.Faults[0].Route != nil {
		fmt.Fprintln(a.out, "    by way of:", terminal.Printable(strings.Join(s.Faults[0].Route.Commands(), "; ")))
	}
}
