//go:build !unix

package cli

import (
	"os"
	"syscall"
)

// On Windows, SIGTERM stands for a closed console, logging off and shutting down.
var endingSignals = []os.Signal{os.Interrupt, syscall.SIGTERM}
