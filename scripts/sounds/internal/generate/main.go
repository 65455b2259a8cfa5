// Generate synthesises the built-in sounds into a folder:
//
//	go run ./scripts/sounds/internal/generate scripts/sounds
package main

import (
	"fmt"
	"os"
	"path/filepath"
)

func main() {
	if len(os.Args) != 2 {
		fmt.Fprintln(os.Stderr, "usage: generate FOLDER")
		os.Exit(2)
	}
	for name, compose := range sounds {
		if err := os.WriteFile(filepath.Join(os.Args[1], name+".wav"), compose().wav(), 0o644); err != nil {
			fmt.Fprintln(os.Stderr, err)
			os.Exit(1)
		}
	}
}
