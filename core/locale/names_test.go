package locale

import (
	"testing"

	"golang.org/x/text/language/display"
)

func TestOwnNamesAreThoseOfTheCLDR(t *testing.T) {
	for _, tag := range display.Supported.Tags() {
		if got, want := ownName(tag), display.Self.Name(tag); got != want {
			t.Errorf("%v calls itself %q, want %q", tag, got, want)
		}
	}
}
