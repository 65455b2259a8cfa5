package grid

import (
	"slices"
	"strings"
	"testing"
)

func TestRows(t *testing.T) {
	for text, want := range map[string][]string{
		"ab\ncd":                  {"ab", "cd"},
		"\n    #.#\n     .\n    ": {"#.#", " ."},
		"\r\n\t#é\r\n\t##\r\n":    {"#é", "##"},
		"    ##\n\n    ##":        {"##", "", "##"},
		"    ##\n  \n    ##":      {"##", "", "##"},
		"   #\n  ###  ":           {" #", "###  "},
		"\t #\n\t\t#":             {" #", "\t#"},
		" \n\t\n":                 nil,
	} {
		var got []string
		for _, row := range Rows(text) {
			got = append(got, string(row))
		}
		if !slices.Equal(got, want) {
			t.Errorf("Rows(%q) = %q, want %q", text, got, want)
		}
	}
}

func TestParseCountsCharactersAndPadsWithWalls(t *testing.T) {
	g, err := Parse("é# 猫\n.")
	if err != nil {
		t.Fatal(err)
	}
	if w, h := g.Size(); w != 4 || h != 2 {
		t.Fatalf("size %dx%d", w, h)
	}
	for p, want := range map[Point]bool{{0, 0}: true, {1, 0}: false, {2, 0}: true, {3, 0}: true, {0, 1}: true, {1, 1}: false, {-1, 0}: false, {4, 0}: false, {0, 2}: false} {
		if g.Open(p) != want {
			t.Errorf("Open(%v) = %v", p, !want)
		}
	}
}

func TestParseRefuses(t *testing.T) {
	for text, want := range map[string]string{
		"\n\n":                           "the grid has no tiles",
		strings.Repeat(".", MaxSide+1):   "the grid is 1025x1 tiles; the most is 1024x1024",
		strings.Repeat(".\n", MaxSide+1): "the grid is 1x1025 tiles; the most is 1024x1024",
	} {
		if _, err := Parse(text); err == nil || err.Error() != want {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestSetChangesOneTileOfOneGrid(t *testing.T) {
	g := New(128, 64)
	changed := g.Clone()
	p := Point{127, 63}
	changed.Set(p, false)
	changed.Set(Point{128, 0}, true)
	rows, cols := changed.Bits()
	if !g.Open(p) || changed.Open(p) || cols.At(p.Y, p.X) || !changed.Open(Point{126, 63}) || rows.At(128, 0) {
		t.Error("Set reached the wrong tiles")
	}
}
