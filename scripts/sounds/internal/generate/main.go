// Generate synthesises the built-in sounds, or the demo's, into a folder. The demo's need oggenc.
//
//	go run ./scripts/sounds/internal/generate scripts/sounds
//	go run ./scripts/sounds/internal/generate -castle games/castle/sounds [NAME...]
package main

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
)

func main() {
	castle := flag.Bool("castle", false, "make the demo's sounds")
	if flag.Parse(); flag.NArg() == 0 {
		fmt.Fprintln(os.Stderr, "usage: generate [-castle] FOLDER [NAME...]")
		os.Exit(2)
	}
	writers := map[string]func(path string) error{}
	if *castle {
		for name, compose := range castleSounds() {
			writers[name] = func(path string) error { return compose().writeOgg(path + ".ogg") }
		}
	} else {
		for name, compose := range sounds {
			writers[name] = func(path string) error { return os.WriteFile(path+".wav", compose().wav(), 0o644) }
		}
	}
	for name, write := range writers {
		if only := flag.Args()[1:]; len(only) > 0 && !slices.Contains(only, name) {
			continue
		}
		if err := write(filepath.Join(flag.Arg(0), name)); err != nil {
			fmt.Fprintln(os.Stderr, err)
			os.Exit(1)
		}
	}
}
