package layout

import (
	"reflect"
	"testing"
)

func TestAListingKeepsAnyName(t *testing.T) {
	want := Listing{
		Game:   []File{{Name: "game.lua", Digest: "ab", Piece: "data/1.bin", Size: 7}, {Name: "a\t\"b\"\n\x00\xe9 é.png", Offset: 1 << 33}},
		Sounds: []File{{Name: "sounds/door.wav", Piece: "data/2.bin"}},
	}
	text := want.Encode()
	if got, err := DecodeListing(text); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, %v", got, err)
	}
	if _, err := DecodeListing(text[:len(text)-3]); err == nil {
		t.Error("one that is cut short was read")
	}
}
