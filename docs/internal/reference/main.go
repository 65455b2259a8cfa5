// Reference writes docs/reference.md from the LuaLS definitions, so that the manual and an
// editor's completion cannot disagree.
package main

import (
	"log"
	"os"

	"tallow/scripts"
)

//go:generate go run . ../../reference.md

func main() {
	page, err := render(scripts.Definitions())
	if err == nil {
		err = os.WriteFile(os.Args[1], []byte(page), 0o666)
	}
	if err != nil {
		log.Fatal(err)
	}
}
