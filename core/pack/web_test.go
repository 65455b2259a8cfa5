package pack

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestEachOfTheHostsLimitsIsNamedWhenItIsPassed(t *testing.T) {
	for want, sizes := range map[string][]int64{
		"": append(make([]int64, 997), 200e6, 200e6, 100e6),
		"it holds 1001 files, and the limit is 1000":           make([]int64, 1001),
		"it unpacks to 501 MB, and the limit is 500 MB":        {200e6, 200e6, 100e6, 1},
		"one of its files has 201 MB, and the limit is 200 MB": {200e6 + 1},
	} {
		var got []string
		for _, warning := range itchLimits.passed("game.zip", sizes) {
			got = append(got, strings.TrimPrefix(warning.Message, "itch.io will refuse it: "))
		}
		if strings.Join(got, "; ") != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestAMissingOrDamagedWebPlayerIsExplained(t *testing.T) {
	var program, whole bytes.Buffer
	archive := tar.NewWriter(&whole)
	err := gzip.NewWriter(&program).Close()
	for name, data := range map[string][]byte{"player.wasm.gz": program.Bytes(), "wasm_exec.js": []byte("class Go {}")} {
		err = errors.Join(err, archive.WriteHeader(&tar.Header{Name: name, Size: int64(len(data))}))
		_, writeErr := archive.Write(data)
		err = errors.Join(err, writeErr)
	}
	if err != nil {
		t.Fatal(err)
	}
	for want, data := range map[string][]byte{"<nil>": whole.Bytes(), "which is missing": nil, "not a whole player": whole.Bytes()[:whole.Len()-1]} {
		self := filepath.Join(t.TempDir(), "tallow")
		if data != nil {
			if err := os.WriteFile(webPlayerPath(self), data, 0o644); err != nil {
				t.Fatal(err)
			}
		}
		if _, err := FindWebPlayer(self); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
