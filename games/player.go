//go:build player

package games

import "embed"

// A player holds no game but the one that is packed into it.
var files embed.FS
