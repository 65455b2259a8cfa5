package bundle

import (
	"os"
	"strings"
	"syscall"
	"testing"
)

func TestLinksAndPipesNeitherEscapeNorHang(t *testing.T) {
	top := write(t, t.TempDir(), "secret.lua", "secret", "g/game.lua", "main", "g/art/a.png", "",
		"g/late.ogg", strings.Repeat("x", smallFile+1), "g/swap.ogg", strings.Repeat("x", smallFile+1))
	t.Chdir(top + "/g")
	for link, target := range map[string]string{
		"in.lua": "game.lua", "up.lua": "../secret.lua", "abs.lua": top + "/secret.lua", "out": "..", "loop": "loop", "self": ".",
	} {
		must(t, os.Symlink(target, link))
	}
	must(t, syscall.Mkfifo("pipe.lua", 0o644))
	files := open(t, ".")
	must(t, os.Remove("late.ogg"))
	must(t, syscall.Mkfifo("late.ogg", 0o644))
	must(t, os.Remove("swap.ogg"))
	must(t, os.Symlink("../secret.lua", "swap.ogg"))

	if got := read(t, files, "in.lua"); got != "main" {
		t.Errorf("a link inside the game gave %q", got)
	}
	linked := errLinkedFolder.Error() + "\n  hint: " + cures[errLinkedFolder]
	for name, want := range map[string]string{
		"up.lua": errBadLink.Error(), "abs.lua": errBadLink.Error(), "loop": errBadLink.Error(),
		"out/secret.lua": linked, "self/game.lua": linked,
		"pipe.lua": errNotAFile.Error() + "\n  hint: " + cures[errNotAFile], "late.ogg": errNotAFile.Error(), "swap.ogg": "path escapes from parent",
	} {
		_, err := files.Read(name)
		wantError(t, err, name+": "+want)
	}
	var skipped []string
	for _, d := range files.Skipped() {
		skipped = append(skipped, d.File)
	}
	if got := strings.Join(skipped, " "); got != "loop out pipe.lua self" {
		t.Errorf("warned of %s", got)
	}
	_, err := Open("pipe.lua")
	wantError(t, err, "pipe.lua: this is not a game\n  hint: name a game's folder, its game.lua or a zip")
}
