package pack

import (
	"bytes"
	"debug/elf"
	"debug/pe"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"

	"tallow/core/diag"
)

const whereToGetPlayers = "a release archive has both players: keep them in the same folder as tallow; " +
	"in a source checkout, `make players` builds them"

// A Player is the program that a game is attached to: a build of tallow, usually with the tag "player".
type Player struct {
	Path    string
	program []byte
}

func playerPath(self string, target Target) string {
	name := "tallow-player-" + string(target)
	if target == Windows {
		name += ".exe"
	}
	return filepath.Join(filepath.Dir(self), name)
}

// FindPlayer returns the player for target that lies beside self, the path of the running tallow.
// For its own system, self serves when there is none.
func FindPlayer(self string, target Target) (Player, error) {
	if resolved, err := filepath.EvalSymlinks(self); err == nil {
		self = resolved
	}
	path := playerPath(self, target)
	program, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) && string(target) == runtime.GOOS {
		path = self
		program, err = os.ReadFile(path)
	}
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return Player{}, diag.At("", 0, "packing for %s needs the player %s, which is missing", target, path).
			WithHint(whereToGetPlayers)
	case err != nil:
		return Player{}, diag.At("", 0, "the player cannot be read: %v", err)
	case !isWhole(program, target):
		return Player{}, diag.At(path, 0, "this is not a whole program for %s", target).WithHint(whereToGetPlayers)
	}
	return Player{path, program}, nil
}

// isWhole reports whether program has target's format, and every section that it lists.
func isWhole(program []byte, target Target) bool {
	switch target {
	case Linux:
		_, err := elf.NewFile(bytes.NewReader(program)) // The list of sections is at the end.
		return err == nil
	case Windows:
		file, err := pe.NewFile(bytes.NewReader(program))
		if err != nil || file.OptionalHeader == nil {
			return false
		}
		for _, section := range file.Sections {
			if int64(section.Offset)+int64(section.Size) > int64(len(program)) {
				return false
			}
		}
	}
	return true
}
