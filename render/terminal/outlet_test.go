package terminal

import (
	"errors"
	"io"
	"testing"
	"testing/synctest"
)

func TestAnOutletGivesUpOnAStalledReaderOnlyOncePlayStops(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		reader, writer := io.Pipe()
		defer reader.Close()
		stop, written := make(chan struct{}), make(chan error, 2)
		o := &outlet{to: writer, stop: stop}
		go func() {
			for range 2 {
				_, err := o.Write([]byte("unread"))
				written <- err
			}
		}()
		if synctest.Wait(); len(written) > 0 {
			t.Fatalf("it gave up during play: %v", <-written)
		}
		close(stop)
		for range 2 {
			if err := <-written; !errors.Is(err, errStalled) {
				t.Errorf("got %v", err)
			}
		}
	})
}
