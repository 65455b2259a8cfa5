package bundle

import (
	"archive/zip"
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"tallow/core/diag"
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// write takes names and contents in turn, and returns dir.
func write(t testing.TB, dir string, pairs ...string) string {
	t.Helper()
	for pair := range slices.Chunk(pairs, 2) {
		path := filepath.Join(dir, pair[0])
		must(t, os.MkdirAll(filepath.Dir(path), 0o755))
		must(t, os.WriteFile(path, []byte(pair[1]), 0o644))
	}
	return dir
}

func zipped(t testing.TB, pairs ...string) []byte {
	t.Helper()
	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	for pair := range slices.Chunk(pairs, 2) {
		w, err := archive.Create(pair[0])
		must(t, err)
		_, err = w.Write([]byte(pair[1]))
		must(t, err)
	}
	must(t, archive.Close())
	return out.Bytes()
}

func open(t testing.TB, path string) *Files {
	t.Helper()
	files, err := Open(path)
	must(t, err)
	return files
}

func read(t *testing.T, files *Files, name string) string {
	t.Helper()
	data, err := files.Read(name)
	must(t, err)
	return string(data)
}

func wantNames(t *testing.T, got []string, want ...string) {
	t.Helper()
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func wantError(t *testing.T, err error, want string) {
	t.Helper()
	if got := diag.Detail(err); got != want {
		t.Errorf("got error %q, want %q", got, want)
	}
}

func openZipBytes(data []byte) (*Files, error) {
	return openZip("g.zip", bytes.NewReader(data), int64(len(data)))
}
