package sandbox

import (
	"os"
	"os/exec"
	"strings"
	"testing"
)

const prelude = `function P(...) local t = {} for i = 1, select("#", ...) do t[i] = tostring((select(i, ...))) end print(table.concat(t, ", ")) end `

func output(name, program string) (string, error) {
	var out strings.Builder
	err := Console{Output: &out}.Run(name, []byte(program))
	return out.String(), err
}

func reference(t *testing.T) string {
	t.Helper()
	path, err := exec.LookPath("lua5.1")
	if err != nil {
		t.Skip("lua5.1 is not installed")
	}
	return path
}

// Each line of a file is `name ::: program`.
func TestCasesDoWhatLuaDoes(t *testing.T) {
	lua51 := reference(t)
	for _, file := range []string{"testdata/cases.txt", "testdata/edges.txt"} {
		text, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		for line := range strings.Lines(string(text)) {
			name, program, _ := strings.Cut(line, " ::: ")
			command := exec.Command(lua51, "-")
			command.Stdin = strings.NewReader(prelude + program)
			want, wantErr := command.Output()
			got, err := output("stdin", prelude+program)
			if got != string(want) || (err == nil) != (wantErr == nil) {
				t.Errorf("%s:\n got %q, %v\nwant %q, %v", name, got, err, want, wantErr)
			}
		}
	}
}
