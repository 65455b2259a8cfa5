package sandbox

import (
	"flag"
	"fmt"
	"os/exec"
	"strings"
	"testing"

	"tallow/luabind/internal/randlua"
)

var (
	programs  = flag.Uint64("programs", 600, "how many random programs to compare with lua5.1; 1 shows one that differs")
	firstSeed = flag.Uint64("first-seed", 0, "the seed of the first random program")
)

const separator = "\n--next program--\n"

// driver runs each program on its standard input in fresh globals.
const driver = `
for program in io.read("*a"):gmatch("(.-)\n%-%-next program%-%-\n") do
  local run = assert(loadstring(program, "=random"))
  if not pcall(setfenv(run, setmetatable({}, { __index = _G }))) then print("failed") end
  io.write("\n--next program--\n")
end`

func TestRandomProgramsDoWhatLuaDoes(t *testing.T) {
	const batch = 200
	lua51, failed, lines := reference(t), 0, 0
	for first, end := *firstSeed, *firstSeed+*programs; first < end; first += batch {
		var texts []string
		for seed := first; seed < min(first+batch, end); seed++ {
			texts = append(texts, randlua.Prelude+randlua.Program(seed))
		}
		var complaints strings.Builder
		command := exec.Command(lua51, "-e", driver)
		command.Stdin, command.Stderr = strings.NewReader(strings.Join(texts, separator)+separator), &complaints
		answers, err := command.Output()
		if err != nil {
			t.Fatalf("lua5.1, from seed %d: %v: %s", first, err, &complaints)
		}
		for i, want := range strings.Split(string(answers), separator)[:len(texts)] {
			got, err := output("random", texts[i])
			if err != nil {
				got += "failed\n"
				failed++
			}
			if lines += strings.Count(got, "\n"); got != want {
				t.Errorf("seed %d (%v): %s", first+uint64(i), err, firstDifference(got, want))
				if *programs == 1 {
					t.Log(texts[i])
				}
			}
		}
	}
	t.Logf("%d programs printed %d lines; %d ended in an error", *programs, lines, failed)
	if failed > int(*programs)/5 {
		t.Error("too many programs end early to test much")
	}
}

func firstDifference(got, want string) string {
	gotLines, wantLines := strings.Split(got+"\n<end>", "\n"), strings.Split(want+"\n<end>", "\n")
	i := 0
	for gotLines[i] == wantLines[i] {
		i++
	}
	return fmt.Sprintf("line %d of the output is\n%s\nand should be\n%s", i+1, gotLines[i], wantLines[i])
}
