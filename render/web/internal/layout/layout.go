// Package layout is how a game lies on a web host, as the packer writes it and the player reads it.
//
// Everything but the page is in pieces. A piece is one or more files, end to end and gzipped, and is
// named after its contents, so that no cache can mix two versions of a game.
package layout

// A Piece is the path of one piece, from the page.
type Piece string

// A Version is one state of a game's files.
type Version struct {
	// Listing holds an encoded Listing.
	Listing Piece `json:"listing"`
	// Start holds what loading reads, and so is fetched at once.
	Start Piece `json:"start"`
}

// Setup is what the page holds for its script.
type Setup struct {
	Player Piece `json:"player"`
	// StartBytes is about how much is fetched before play, for the bar of progress.
	StartBytes int64   `json:"startBytes"`
	Version    Version `json:"version"`
	Sitting    Sitting `json:"sitting"`
}

// A Sitting says how to play. The zero value is how a published game is played.
type Sitting struct {
	// Developing starts at once, with the author's tools, and follows edits.
	Developing bool   `json:"developing,omitempty"`
	Language   string `json:"language,omitempty"`
	// Seed is a whole number, which may be too large for JavaScript, or "".
	Seed string `json:"seed,omitempty"`
	// Resume names a save to start from, and Opening has commands to play first.
	Resume  string   `json:"resume,omitempty"`
	Opening []string `json:"opening,omitempty"`
}

// An Edit is what the author's server sends when the files change: a Version, or why there is none.
type Edit struct {
	Version Version `json:"version"`
	Error   string  `json:"error,omitempty"`
}
