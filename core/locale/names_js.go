package locale

import (
	"syscall/js"

	"golang.org/x/text/language"
)

// ownName asks the browser, which spares its player the tables of every language's name.
func ownName(tag language.Tag) (name string) {
	defer func() { _ = recover() }() // The browser throws for a tag that it does not take.
	code := tag.String()
	names := js.Global().Get("Intl").Get("DisplayNames").New([]any{code}, map[string]any{"type": "language", "fallback": "none"})
	if found := names.Call("of", code); found.Truthy() {
		return found.String()
	}
	return ""
}
