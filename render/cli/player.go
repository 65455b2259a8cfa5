//go:build player

package cli

import "tallow/core/pack"

// With the tag "player", tallow only plays the game that is packed into it, and the linker drops every
// other command. The web server must be left out by hand, since net/http stays once it is imported.
const playerOnly = true

type webFlags struct{ Web bool }

func (*runCommand) checkWebFlags() error              { return errNoGame }
func (*app) playWeb(sitting, webFlags) error          { return errNoGame }
func (*packCommand) packForWeb(*app, pack.Game) error { return errNoGame }
