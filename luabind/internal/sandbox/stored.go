package sandbox

import (
	"sync"

	lua "github.com/yuin/gopher-lua"

	"tallow/core/textfile"
	"tallow/luabind/internal/compile"
)

// Store returns the code of chunks in the form that Restore reads.
func Store(chunks []*Chunk) []byte {
	scripts := make([]*lua.FunctionProto, len(chunks))
	for i, c := range chunks {
		scripts[i] = c.program.Main
	}
	return compile.Dump(scripts, hooks)
}

// Restore returns stored chunks, of which Assigns says nothing. It trusts code, which must be part of
// the engine. read gives the file that one was compiled from, when an error in it is explained.
func Restore(code string, read func(name string) []byte) (chunks []*Chunk) {
	for _, main := range compile.Restore(code, hooks) {
		chunks = append(chunks, newChunk(main.SourceName, &compile.Program{Main: main}, sync.OnceValue(func() string {
			text, _ := textfile.Decode(main.SourceName, read(main.SourceName)) // It has been decoded before.
			return text
		})))
	}
	return chunks
}
