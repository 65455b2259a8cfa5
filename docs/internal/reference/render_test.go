package main

import (
	"os"
	"regexp"
	"strings"
	"testing"

	"tallow/scripts"
)

func TestReferenceIsCurrent(t *testing.T) {
	want, err := render(scripts.Definitions())
	if err != nil {
		t.Fatal(err)
	}
	if got, err := os.ReadFile("../../reference.md"); err != nil || string(got) != want {
		t.Errorf("docs/reference.md is out of date (%v): run make reference", err)
	}
}

func TestEveryEntryStartsWithAnExample(t *testing.T) {
	page, err := render(scripts.Definitions())
	if err != nil {
		t.Fatal(err)
	}
	entries := regexp.MustCompile("(?m)^### (.*)\n\n(.*)").FindAllStringSubmatch(page, -1)
	if len(entries) < 50 {
		t.Fatalf("only %d entries", len(entries))
	}
	for _, entry := range entries {
		if !strings.HasPrefix(entry[2], "```lua") {
			t.Errorf("%s has no example", entry[1])
		}
	}
}
