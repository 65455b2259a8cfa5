package cli

import (
	"context"
	"os"
	"os/signal"
	"syscall"
	"time"
)

// impatience is how long after the first signal a Ctrl-C ends the program at once. Closing a
// terminal or logging out sends several signals together, and those must not cut the autosave short.
const impatience = time.Second

// endings returns a context that is done when the system asks the program to end, so that play can
// end with its autosave. Until stop is called, writing to a closed pipe is an error and no more.
func endings() (ctx context.Context, stop func()) {
	ctx, end := context.WithCancel(context.Background())
	signals, pipes := make(chan os.Signal, 1), make(chan os.Signal, 1)
	signal.Notify(signals, endingSignals...)
	signal.Notify(pipes, syscall.SIGPIPE)
	go func() {
		var first time.Time
		for received := range signals {
			if first.IsZero() {
				first = time.Now()
			} else if received == os.Interrupt && time.Since(first) > impatience {
				os.Exit(130) // as a shell reports it
			}
			end()
		}
	}()
	return ctx, func() {
		signal.Stop(pipes)
		signal.Stop(signals)
		close(signals)
	}
}
