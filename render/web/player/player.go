//go:build js

// Package player is the front end that runs in a browser, as WebAssembly.
//
// One goroutine plays the game, and takes the page's orders in turn. It may wait for a file, which holds
// up play but not the page. Searches run in workers, each of which is this program again.
// The page's side of every call is in render/web/page.
package player

import (
	"encoding/json"
	"errors"
	"syscall/js"

	"tallow/core/bundle"
	"tallow/core/play"
	"tallow/core/session"
)

// A Loader loads a game. checked says that it has been found free of mistakes. printLine may be nil.
type Loader func(files *bundle.Files, checked bool, sounds play.SoundFetcher, printLine func(string)) (session.Game, error)

// host is what the page or the worker lends: a Host in main.js, or a SolverHost in worker.js.
var host = js.Global().Get("tallowHost")

// Run serves the page or the worker that has started the program. It never returns.
func Run(load Loader) {
	if host.Get("solving").Truthy() {
		solveForPage(load)
	} else {
		playInPage(load)
	}
	select {}
}

// inbox returns a function by which JavaScript sends a T as JSON, and the channel on which each arrives.
// Sending never waits, since that would stop the page.
func inbox[T any]() (send js.Func, arrived <-chan T) {
	in, out := make(chan T), make(chan T)
	go func() {
		var queue []T
		for {
			var ready chan T
			var first T
			if len(queue) > 0 {
				ready, first = out, queue[0]
			}
			select {
			case message := <-in:
				queue = append(queue, message)
			case ready <- first:
				queue = queue[1:]
			}
		}
	}()
	return js.FuncOf(func(_ js.Value, args []js.Value) any {
		in <- decode[T](args[0].String())
		return nil
	}), out
}

// decode and encode are for the program's own messages, in which a fault is a bug.
func decode[T any](text string) (message T) {
	if err := json.Unmarshal([]byte(text), &message); err != nil {
		panic(err)
	}
	return message
}

func encode(message any) string {
	text, err := json.Marshal(message)
	if err != nil {
		panic(err)
	}
	return string(text)
}

// await lets the page run until a promise has settled.
func await(promise js.Value) (value js.Value, err error) {
	settled := make(chan struct{})
	kept := js.FuncOf(func(_ js.Value, args []js.Value) any {
		value = args[0]
		close(settled)
		return nil
	})
	defer kept.Release()
	broken := js.FuncOf(func(_ js.Value, args []js.Value) any {
		err = errors.New(args[0].Get("message").String())
		close(settled)
		return nil
	})
	defer broken.Release()
	promise.Call("then", kept, broken)
	<-settled
	return value, err
}
