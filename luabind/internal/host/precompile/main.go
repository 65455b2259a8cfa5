// Precompile prints the Lua library's compiled code, which .ci/build puts into the engine.
package main

import (
	"log"
	"os"

	"tallow/luabind/internal/host"
)

func main() {
	data, err := host.StoreLibrary()
	if err == nil {
		_, err = os.Stdout.Write(data)
	}
	if err != nil {
		log.Fatal(err)
	}
}
