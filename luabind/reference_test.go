package luabind

import (
	"os"
	"regexp"
	"testing"
	"testing/fstest"

	lua "github.com/yuin/gopher-lua"

	"tallow/core/bundle"
)

// publicNames lists each global, each member of one, and each field of a declaration.
func publicNames(g *Game) []string {
	var names []string
	for name, value := range fieldsOf(g.api) {
		if name == lua.LString("_G") {
			continue
		}
		members := len(names)
		for member := range fieldsOf(value) {
			names = append(names, name.String()+"."+member.String())
		}
		if len(names) == members {
			names = append(names, name.String())
		}
	}
	for _, fields := range fieldsOf(g.loaded["tallow/schema.lua"].(*lua.LTable).RawGetString("fields")) {
		for field := range fieldsOf(fields) {
			names = append(names, field.String())
		}
	}
	for _, methods := range fieldsOf(g.loaded["tallow/objects.lua"].(*lua.LTable).RawGetString("methods")) {
		for method := range fieldsOf(methods) {
			names = append(names, ":"+method.String())
		}
	}
	return names
}

func TestTheReferenceHasEveryPublicName(t *testing.T) {
	reference, err := os.ReadFile("../docs/reference.md")
	if err != nil {
		t.Fatal(err)
	}
	files, err := bundle.FromFS(fstest.MapFS{"game.lua": {Data: []byte(`room "r" { map = "@" }`)}})
	if err != nil {
		t.Fatal(err)
	}
	g, err := Load(files, Options{})
	if err != nil {
		t.Fatal(err)
	}
	defer g.Close()
	names := publicNames(g)
	if len(names) < 200 {
		t.Fatalf("only %d names", len(names))
	}
	for _, name := range names {
		if !regexp.MustCompile("(?m)^(### `(object|timer|screen)?|\\| `)" + regexp.QuoteMeta(name) + "[(`]").Match(reference) {
			t.Errorf("the reference lacks %s", name)
		}
	}
}
