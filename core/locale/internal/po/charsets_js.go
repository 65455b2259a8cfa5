package po

import (
	"cmp"
	"syscall/js"
)

// findCharset asks the browser, which spares its player the tables of the East Asian charsets.
func findCharset(label string) (found converter) {
	defer func() { _ = recover() }() // The browser throws for a label that it does not know.
	decoder := js.Global().Get("TextDecoder").New(cmp.Or(windowsNames[label], label))
	return func(data []byte) ([]byte, error) {
		array := js.Global().Get("Uint8Array").New(len(data))
		js.CopyBytesToJS(array, data)
		return []byte(decoder.Call("decode", array).String()), nil
	}
}
