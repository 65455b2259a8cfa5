package walkthrough_test

import (
	"reflect"
	"strings"
	"testing"
	"testing/fstest"

	"tallow/core/bundle"
	"tallow/core/walkthrough"
)

func TestRoutesOutliveTheirWalkthroughs(t *testing.T) {
	files, err := bundle.FromFS(fstest.MapFS{
		"game.lua":       {},
		"tests/a.play":   {Data: []byte("# Leaves the board.\r\n> use lock\r\n\r\n>\r\nToo hard.\r\n> wait")},
		"tests/b.play":   {Data: []byte("> take oil\n? has 'oil'\n")},
		"tests/bad.play": {Data: []byte("?")},
	})
	if err != nil {
		t.Fatal(err)
	}
	want := [][]string{{"use lock", "", "wait"}, {"take oil"}}
	packed, _ := files.Without(func(name string) bool { return strings.HasPrefix(name, "tests/") })
	if packed, err = walkthrough.WithRoutes(packed, walkthrough.Routes(files)); err != nil {
		t.Fatal(err)
	}
	for _, game := range []*bundle.Files{files, packed} {
		if got := walkthrough.Routes(game); !reflect.DeepEqual(got, want) {
			t.Errorf("%v: got %q", game.Names(), got)
		}
	}
}
