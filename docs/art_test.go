package docs_test

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

func TestTheBuiltInSetIsListedWhole(t *testing.T) {
	var art []byte
	for _, file := range must(filepath.Glob("../scripts/art/*.lua")) {
		art = append(art, must(os.ReadFile(file))...)
	}
	page := string(must(os.ReadFile("art.md")))
	sheet := regexp.MustCompile(`\w+`).FindAllString(string(must(os.ReadFile("internal/sheet/game.lua"))), -1)
	declarations := regexp.MustCompile(`(?m)^(sprite|tile) "(\w+)"`).FindAllStringSubmatch(string(art), -1)
	if len(declarations) == 0 {
		t.Fatal("found no art")
	}
	for _, d := range declarations {
		// A tile's sprite is on the sheet under the tile's name, and in the page's table under its own.
		if name := d[2]; !slices.Contains(sheet, name) && !strings.Contains(page, "| `"+name+"` |") {
			t.Errorf("neither the contact sheet nor art.md has the %s %s", d[1], name)
		}
	}
	for _, file := range must(filepath.Glob("../scripts/sounds/*.wav")) {
		if name := strings.TrimSuffix(filepath.Base(file), ".wav"); !strings.Contains(page, "`"+name+"`") {
			t.Errorf("art.md lacks the sound %s", name)
		}
	}
}
