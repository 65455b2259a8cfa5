//go:build !player

package games

import "embed"

//go:embed castle template
var files embed.FS
