package sandbox

import (
	"fmt"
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
	stored := ReadStored(Store(compiled))
	for i, want := range compiled {
		got, err := stored.Compile(want.name, []byte(texts[i]))
		if err != nil || got == want {
			t.Fatalf("%s was not restored: %v", want.name, err)
		}
		if outcomeOf(got) != outcomeOf(want) {
			t.Errorf("%s: %s", want.name, firstDifference(outcomeOf(got), outcomeOf(want)))
		}
	}
	if edited, err := stored.Compile("0.lua", []byte(`print "edited"`)); err != nil || outcomeOf(edited) != "edited\n" {
		t.Errorf("a script that has changed was not compiled again: %v", err)
	}
}
