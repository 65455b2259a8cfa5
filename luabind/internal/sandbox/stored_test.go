package sandbox

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"tallow/core/diag"
	"tallow/luabind/internal/randlua"
)

// outcomeOf returns all that a chunk prints, and then its error in full.
func outcomeOf(chunk *Chunk) string {
	var out strings.Builder
	vm := New(Options{Print: func(line string) { fmt.Fprintln(&out, line) }})
	defer vm.Close()
	if _, err := vm.Call(vm.Load(chunk, vm.NewEnv(vm.Builtins()))); err != nil {
		out.WriteString(diag.Detail(err))
	}
	return out.String()
}

func TestStoredScriptsDoWhatCompiledOnesDo(t *testing.T) {
	texts := []string{"local t = { size = 1 }\r\nlocal function f()\r\n  return t.szie + 1\r\nend\r\nf()"}
	for seed := range uint64(60) {
		texts = append(texts, randlua.Prelude+randlua.Program(seed))
	}
	var compiled []*Chunk
	for i, text := range texts {
		chunk, err := Compile(fmt.Sprint(i, ".lua"), []byte(text))
		if err != nil {
			t.Fatal(err)
		}
		compiled = append(compiled, chunk)
	}
	if got := outcomeOf(compiled[0]); !strings.Contains(got, `did you mean "size"?`) {
		t.Fatalf("the first script should need its syntax tree, but gives %s", got)
	}
	restored := Restore(string(Store(compiled)), func(name string) []byte {
		return []byte(texts[slices.IndexFunc(compiled, func(c *Chunk) bool { return c.name == name })])
	})
	for i, want := range compiled {
		if got := restored[i]; got.name != want.name || outcomeOf(got) != outcomeOf(want) {
			t.Errorf("%s, as %s: %s", want.name, got.name, firstDifference(outcomeOf(got)+"!", outcomeOf(want)))
		}
	}
}
