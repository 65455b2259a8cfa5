package bundle

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"
)

func TestALargeFolderIsListedWhole(t *testing.T) {
	dir, want := t.TempDir(), []string{}
	write := func(name string, size int) {
		if err := os.WriteFile(filepath.Join(dir, name), make([]byte, size), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	for i := range 2*manyFiles + 1 {
		want = append(want, fmt.Sprintf("%04d.ogg", i))
		write(want[i], i%7)
	}
	write("ignored.bak", 0)
	files, err := OpenFolder(dir)
	if err != nil || !slices.Equal(files.Names(), want) {
		t.Fatalf("it is not listed as it is: %v", err)
	}
	for i, name := range want {
		if file, err := files.File(name); err != nil || file.Size() != int64(i%7) {
			t.Fatalf("%s has another's size: %v", name, err)
		}
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		t.Fatal(err)
	}
	defer root.Close()
	if _, err := list(root, ".", len(want)-1, false); !errors.Is(err, errTooManyFiles) {
		t.Errorf("one file too many gave %v", err)
	}
}
