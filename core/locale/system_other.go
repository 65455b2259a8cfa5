//go:build !windows

package locale

// Here the environment says it all.
func displayLanguages() []string { return nil }
