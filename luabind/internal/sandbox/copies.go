package sandbox

import (
	"fmt"
	"path"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"
)

// noteCopy remembers an author's chunk that runs among the library's globals, in place of a module.
func (vm *VM) noteCopy(chunk *Chunk, env *lua.LTable) {
	if vm.options.IsLibrary != nil && vm.envs[env] != nil {
		e := vm.envs[env]
		if e.library = e.library || vm.isLibrary(chunk.name); !vm.isLibrary(chunk.name) {
			e.authors = append(e.authors, chunk)
		}
	}
}

// blameCopy gives a place to an error of the interpreter that has none, because only the library was
// running. If the game has copies of the library's modules, one of them is the likely cause.
func (t *thread) blameCopy(failed *failure) *failure {
	if failed.at.file != "" {
		return failed
	}
	var copies []*Chunk
	for _, e := range t.vm.envs {
		if e.library {
			copies = append(copies, e.authors...)
		}
	}
	if len(copies) == 0 {
		return failed
	}
	slices.SortFunc(copies, func(a, b *Chunk) int { return strings.Compare(a.name, b.name) })
	user, line := "the engine", ""
	if f := t.script(); f != nil {
		at := placeOf(f)
		user, line = fmt.Sprintf("%s:%d", at.file, at.line), t.vm.SourceLine(at.file, at.line)
	}
	blamed := copies[max(0, slices.IndexFunc(copies, func(c *Chunk) bool {
		return strings.Contains(line, strings.TrimSuffix(path.Base(c.name), "lua"))
	}))]
	failed.at = place{blamed.name, 1}
	if stmts := blamed.Statements(); len(stmts) > 0 {
		failed.at.line = stmts[len(stmts)-1].Line() // where a module returns what it offers
	}
	hint := fmt.Sprintf("this happened in %s, which may need more of this copy than it gives; compare it with the library's module", user)
	if len(copies) > 1 {
		hint += ", and the game's other copies with theirs"
	}
	failed.hint = fixed(hint)
	return failed
}
