//go:build !js

package scripts

import "embed"

// Files has the folders tallow (the library's modules), art and sounds.
//
//go:embed tallow art sounds/*.wav
var Files embed.FS
