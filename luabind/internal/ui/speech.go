package ui

import (
	lua "github.com/yuin/gopher-lua"

	"tallow/luabind/internal/bind"
)

// speechCalls tell the interface how lines are to be shown.
func (ui *Interface) speechCalls() bind.Functions {
	return bind.Functions{
		"has_voices": func(L *lua.LState) int { return bind.Push(L, lua.LFalse) },
	}
}
