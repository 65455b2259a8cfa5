// Package scripts holds the Lua library, the built-in art and sounds, and the definitions of the API.
package scripts

import (
	"embed"
	"io/fs"
)

//go:embed definitions
var definitions embed.FS

// Definitions returns the LuaLS definitions of the public API, from which the reference is made too.
func Definitions() fs.FS {
	sub, _ := fs.Sub(definitions, "definitions") // it fails only for a malformed name
	return sub
}
