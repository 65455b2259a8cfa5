package host

import (
	_ "embed"
	"io/fs"
	"maps"
	"slices"
	"strings"
	"sync"

	"tallow/luabind/internal/sandbox"
	"tallow/scripts"
)

// storedLibrary is empty in the source, and then the library is compiled at each start. .ci/build
// puts the result of StoreLibrary in its place.
//
//go:embed library.bin
var storedLibrary string

var builtInLibrary = sync.OnceValue(func() map[string]Script {
	if storedLibrary != "" {
		return restoreLibrary()
	}
	var names []string
	_ = fs.WalkDir(scripts.Files, ".", func(name string, _ fs.DirEntry, _ error) error { // embedded files always read
		names = append(names, name)
		return nil
	})
	return compileAll(BuiltIn, names, scripts.Files.ReadFile)
})

func restoreLibrary() map[string]Script {
	library := map[string]Script{}
	for _, chunk := range sandbox.Restore(storedLibrary, func(name string) []byte {
		text, _ := scripts.Files.ReadFile(strings.TrimPrefix(name, BuiltIn)) // It was compiled from there.
		return text
	}) {
		library[strings.TrimPrefix(chunk.Name(), BuiltIn)] = Script{Chunk: chunk}
	}
	return library
}

// StoreLibrary returns the built-in library's compiled code.
func StoreLibrary() ([]byte, error) {
	var chunks []*sandbox.Chunk
	for _, name := range slices.Sorted(maps.Keys(builtInLibrary())) {
		script := builtInLibrary()[name]
		if script.Err != nil {
			return nil, script.Err
		}
		chunks = append(chunks, script.Chunk)
	}
	return sandbox.Store(chunks), nil
}
