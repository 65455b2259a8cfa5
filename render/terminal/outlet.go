package terminal

import (
	"bytes"
	"errors"
	"io"
	"time"
)

// grace is how long a write may still take once play has been told to stop.
const grace = 500 * time.Millisecond

var errStalled = errors.New("the reader has stalled")

// An outlet is a stream that cannot keep play from ending: not by failing, nor by a reader that
// has stopped reading. After its first error it drops all that is written.
type outlet struct {
	to   io.Writer
	stop <-chan struct{}
	err  error
}

func (o *outlet) Write(data []byte) (int, error) {
	if o.err != nil {
		return 0, o.err
	}
	written := make(chan error, 1)
	go func(data []byte) {
		_, err := o.to.Write(data)
		written <- err
	}(bytes.Clone(data))
	select {
	case o.err = <-written:
	case <-o.stop:
		select {
		case o.err = <-written:
		case <-time.After(grace):
			o.err = errStalled
		}
	}
	if o.err != nil {
		return 0, o.err
	}
	return len(data), nil
}
