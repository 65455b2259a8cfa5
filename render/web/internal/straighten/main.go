// Straighten rewrites a WebAssembly program of Go's so that it starts sooner and runs faster: straighten FILE
//
// Go makes every jump within a function go back to a table at the function's head. A browser takes
// each such jump for a turn of a long loop, and spends seconds optimising code that runs only once.
// Here the jumps become plain branches and loops. Functions of any other form are left as they are.
package main

import (
	"fmt"
	"os"
)

func main() {
	if len(os.Args) != 2 {
		fmt.Fprintln(os.Stderr, "usage: straighten FILE")
		os.Exit(2)
	}
	if err := rewriteFile(os.Args[1]); err != nil {
		fmt.Fprintln(os.Stderr, "straighten:", err)
		os.Exit(1)
	}
}

func rewriteFile(path string) error {
	module, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	if module, err = mapFunctions(module, straighten); err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	return os.WriteFile(path, module, 0o666)
}
