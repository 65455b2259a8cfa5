//go:build !windows

package cli

// Only on Windows does a program start with nowhere to print.
func findConsole([]string) bool { return true }
func alert(_, _ string)         {}
