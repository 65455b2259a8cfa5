package cli

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"tallow/core/diag"
)

// checkOutput keeps a slip of the hand from replacing a script or a map: a file that holds
// anything may be written over only if it is of one of the given kinds.
func checkOutput(name string, extensions ...string) error {
	info, err := os.Stat(name)
	if err == nil && info.Mode().IsRegular() && info.Size() > 0 && !slices.Contains(extensions, strings.ToLower(filepath.Ext(name))) {
		return usageError(name + " exists and is not a " + extensions[0] + " file; choose another name")
	}
	return nil
}

func writeOutput(name string, data []byte) error {
	err := os.MkdirAll(filepath.Dir(name), 0o777)
	if err == nil {
		err = os.WriteFile(name, data, 0o666)
	}
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		return diag.At(name, 0, "cannot write it: %v", cause.Err)
	}
	return err
}
