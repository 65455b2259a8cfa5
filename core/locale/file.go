package locale

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"tallow/core/diag"
	"tallow/core/internal/atomicfile"
)

// Save replaces the catalogue at path wholly or not at all, making its folder if need be.
// A file that already holds data is left alone, so that an editor that has it open sees no change.
func Save(path string, data []byte) error {
	if present, err := os.ReadFile(path); err == nil && bytes.Equal(present, data) {
		return nil
	}
	mode := fs.FileMode(0o666)
	if info, err := os.Stat(path); err == nil {
		mode = info.Mode().Perm()
	}
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	err := os.MkdirAll(filepath.Dir(path), 0o777)
	if err == nil {
		err = atomicfile.Write(path, data, mode)
	}
	if failed, ok := errors.AsType[*fs.PathError](err); ok {
		return diag.At(path, 0, "cannot write it: %v", failed.Err)
	}
	return err
}
