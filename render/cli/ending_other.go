//go:build !unix

package cli

import (
	"os"
	"syscall"
)

// On Windows, SIGTERM stands for a closed console. A program with a window is not told of logging off that way.
var endingSignals = []os.Signal{os.Interrupt, syscall.SIGTERM}
