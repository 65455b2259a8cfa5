package host

import (
	"maps"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"tallow/luabind/internal/bind"
)

const interfaceFolder = LibraryFolder + "ui/"

// ReplacedRules returns the game's files that take the place of some of the library's rules: a
// module outside the interface, or one inside it that has put its own function into such a module.
func (h *Host) ReplacedRules() []string {
	found := map[string]bool{}
	for name, module := range h.Loaded {
		if !strings.HasPrefix(name, LibraryFolder) || strings.HasPrefix(name, interfaceFolder) {
			continue
		}
		if _, replaced := h.Scripts[name]; replaced {
			found[name] = true
		}
		for _, v := range bind.Fields(module) {
			if fn, ok := v.(*lua.LFunction); ok && !fn.IsG && strings.HasPrefix(fn.Proto.SourceName, LibraryFolder) {
				found[fn.Proto.SourceName] = true
			}
		}
	}
	return slices.Sorted(maps.Keys(found))
}
