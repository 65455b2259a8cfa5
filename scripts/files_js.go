package scripts

import "embed"

// Files lacks the sounds in a browser, which fetches each when it is first heard.
//
//go:embed tallow art
var Files embed.FS
