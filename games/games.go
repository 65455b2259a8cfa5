// Package games holds the games that are built into tallow.
package games

//go:generate go run ./internal/easel castle

import "io/fs"

// Demo returns the game that plays when tallow is given no command.
func Demo() fs.FS { return folder("castle") }

// Template returns what `tallow new` starts from.
func Template() fs.FS { return folder("template") }

func folder(name string) fs.FS {
	sub, _ := fs.Sub(files, name) // it fails only for a malformed name
	return sub
}
