package textfile

import "testing"

func TestEveryWayOfSavingReadsTheSame(t *testing.T) {
	for name, saved := range map[string]string{
		"clean":         "aé\nb",
		"mark and CRLF": "\xef\xbb\xbfaé\r\nb",
		"CR":            "aé\rb",
		"UTF-16LE":      "\xff\xfea\x00\xe9\x00\r\x00\n\x00b\x00",
		"UTF-16BE":      "\xfe\xff\x00a\x00\xe9\x00\n\x00b",
		"UTF-16, bare":  "a\x00\xe9\x00\n\x00b\x00",
	} {
		if got, err := Decode("f", []byte(saved)); got != "aé\nb" || err != nil {
			t.Errorf("%s: got %q, %v", name, got, err)
		}
	}
}

func TestLatin1NamesItsLine(t *testing.T) {
	_, err := Decode("game.lua", []byte("a\r\ncaf\xe9"))
	want := "game.lua:2: the file is not UTF-8: byte 0xE9 looks like Latin-1 or Windows-1252"
	if err == nil || err.Error() != want {
		t.Errorf("got %v", err)
	}
}
